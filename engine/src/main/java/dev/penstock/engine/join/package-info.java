@NullMarked
package dev.penstock.engine.join;

import org.jspecify.annotations.NullMarked;
