@NullMarked
package dev.penstock.engine.rank;

import org.jspecify.annotations.NullMarked;
