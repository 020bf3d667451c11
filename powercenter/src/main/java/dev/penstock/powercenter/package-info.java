@NullMarked
package dev.penstock.powercenter;

import org.jspecify.annotations.NullMarked;
