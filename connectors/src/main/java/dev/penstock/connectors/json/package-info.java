@NullMarked
package dev.penstock.connectors.json;

import org.jspecify.annotations.NullMarked;
