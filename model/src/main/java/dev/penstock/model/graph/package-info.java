@NullMarked
package dev.penstock.model.graph;

import org.jspecify.annotations.NullMarked;
