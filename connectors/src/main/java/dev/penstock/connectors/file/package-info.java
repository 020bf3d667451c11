@NullMarked
package dev.penstock.connectors.file;

import org.jspecify.annotations.NullMarked;
