@NullMarked
package dev.penstock.expression.regex;

import org.jspecify.annotations.NullMarked;
