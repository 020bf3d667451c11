@NullMarked
package dev.penstock.server.definitions;

import org.jspecify.annotations.NullMarked;
