@NullMarked
package dev.penstock.connectors.parquet;

import org.jspecify.annotations.NullMarked;
