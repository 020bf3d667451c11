@NullMarked
package dev.penstock.connectors.dialect;

import org.jspecify.annotations.NullMarked;
