@NullMarked
package dev.penstock.connectors.format;

import org.jspecify.annotations.NullMarked;
