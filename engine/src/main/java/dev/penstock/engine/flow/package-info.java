@NullMarked
package dev.penstock.engine.flow;

import org.jspecify.annotations.NullMarked;
