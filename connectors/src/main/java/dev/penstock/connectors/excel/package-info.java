@NullMarked
package dev.penstock.connectors.excel;

import org.jspecify.annotations.NullMarked;
