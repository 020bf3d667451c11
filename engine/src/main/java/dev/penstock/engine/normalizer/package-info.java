@NullMarked
package dev.penstock.engine.normalizer;

import org.jspecify.annotations.NullMarked;
