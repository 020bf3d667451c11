/** The Spark application. It knows nothing of mappings: it runs the tasks that a session names, and shuffles their bytes. */
@NullMarked
package dev.penstock.spark;

import org.jspecify.annotations.NullMarked;
