@NullMarked
package dev.penstock.engine.cluster;

import org.jspecify.annotations.NullMarked;
