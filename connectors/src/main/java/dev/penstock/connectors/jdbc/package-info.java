@NullMarked
package dev.penstock.connectors.jdbc;

import org.jspecify.annotations.NullMarked;
