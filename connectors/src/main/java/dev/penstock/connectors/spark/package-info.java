@NullMarked
package dev.penstock.connectors.spark;

import org.jspecify.annotations.NullMarked;
