@NullMarked
package dev.penstock.engine.sort;

import org.jspecify.annotations.NullMarked;
