@NullMarked
package dev.penstock.engine.key;

import org.jspecify.annotations.NullMarked;
