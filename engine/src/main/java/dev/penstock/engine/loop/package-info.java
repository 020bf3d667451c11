@NullMarked
package dev.penstock.engine.loop;

import org.jspecify.annotations.NullMarked;
