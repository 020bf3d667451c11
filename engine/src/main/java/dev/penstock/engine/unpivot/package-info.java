@NullMarked
package dev.penstock.engine.unpivot;

import org.jspecify.annotations.NullMarked;
