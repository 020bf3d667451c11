@NullMarked
package dev.penstock.connectors.suggest;

import org.jspecify.annotations.NullMarked;
