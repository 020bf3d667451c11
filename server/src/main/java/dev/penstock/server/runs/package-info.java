@NullMarked
package dev.penstock.server.runs;

import org.jspecify.annotations.NullMarked;
