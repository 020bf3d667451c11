@NullMarked
package dev.penstock.connectors.delimited;

import org.jspecify.annotations.NullMarked;
