@NullMarked
package dev.penstock.server.openapi;

import org.jspecify.annotations.NullMarked;
