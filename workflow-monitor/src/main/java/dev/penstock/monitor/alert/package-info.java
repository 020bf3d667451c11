@NullMarked
package dev.penstock.monitor.alert;

import org.jspecify.annotations.NullMarked;
