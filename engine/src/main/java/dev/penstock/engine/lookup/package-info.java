@NullMarked
package dev.penstock.engine.lookup;

import org.jspecify.annotations.NullMarked;
