@NullMarked
package dev.penstock.expression.error;

import org.jspecify.annotations.NullMarked;
