@NullMarked
package dev.penstock.engine.window;

import org.jspecify.annotations.NullMarked;
