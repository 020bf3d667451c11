@NullMarked
package dev.penstock.powercenter.convert;

import org.jspecify.annotations.NullMarked;
