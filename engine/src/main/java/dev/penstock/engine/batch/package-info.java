@NullMarked
package dev.penstock.engine.batch;

import org.jspecify.annotations.NullMarked;
