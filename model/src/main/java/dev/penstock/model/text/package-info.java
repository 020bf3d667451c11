@NullMarked
package dev.penstock.model.text;

import org.jspecify.annotations.NullMarked;
