@NullMarked
package dev.penstock.engine.transaction;

import org.jspecify.annotations.NullMarked;
