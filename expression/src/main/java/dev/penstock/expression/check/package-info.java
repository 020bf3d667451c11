@NullMarked
package dev.penstock.expression.check;

import org.jspecify.annotations.NullMarked;
