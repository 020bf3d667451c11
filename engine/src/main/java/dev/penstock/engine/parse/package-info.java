@NullMarked
package dev.penstock.engine.parse;

import org.jspecify.annotations.NullMarked;
