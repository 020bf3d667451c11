@NullMarked
package dev.penstock.connectors.fixed;

import org.jspecify.annotations.NullMarked;
