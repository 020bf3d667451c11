@NullMarked
package dev.penstock.server.boot;

import org.jspecify.annotations.NullMarked;
