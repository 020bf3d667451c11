@NullMarked
package dev.penstock.engine.load;

import org.jspecify.annotations.NullMarked;
