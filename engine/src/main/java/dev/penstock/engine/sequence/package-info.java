@NullMarked
package dev.penstock.engine.sequence;

import org.jspecify.annotations.NullMarked;
