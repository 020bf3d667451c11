@NullMarked
package dev.penstock.engine.index;

import org.jspecify.annotations.NullMarked;
