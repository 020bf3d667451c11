@NullMarked
package dev.penstock.connectors.xml;

import org.jspecify.annotations.NullMarked;
