@NullMarked
package dev.penstock.connectors.store;

import org.jspecify.annotations.NullMarked;
