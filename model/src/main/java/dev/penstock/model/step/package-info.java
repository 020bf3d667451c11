@NullMarked
package dev.penstock.model.step;

import org.jspecify.annotations.NullMarked;
