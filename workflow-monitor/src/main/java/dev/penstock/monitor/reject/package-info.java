@NullMarked
package dev.penstock.monitor.reject;

import org.jspecify.annotations.NullMarked;
