@NullMarked
package dev.penstock.connectors.database;

import org.jspecify.annotations.NullMarked;
