@NullMarked
package dev.penstock.monitor.run;

import org.jspecify.annotations.NullMarked;
