@NullMarked
package dev.penstock.expression.function;

import org.jspecify.annotations.NullMarked;
