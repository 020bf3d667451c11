@NullMarked
package dev.penstock.connectors.postgres;

import org.jspecify.annotations.NullMarked;
