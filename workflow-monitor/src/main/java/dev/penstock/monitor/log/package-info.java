@NullMarked
package dev.penstock.monitor.log;

import org.jspecify.annotations.NullMarked;
