@NullMarked
package dev.penstock.engine.aggregate;

import org.jspecify.annotations.NullMarked;
