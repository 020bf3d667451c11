@NullMarked
package dev.penstock.expression.value;

import org.jspecify.annotations.NullMarked;
