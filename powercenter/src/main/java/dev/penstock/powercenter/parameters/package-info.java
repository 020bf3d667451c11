@NullMarked
package dev.penstock.powercenter.parameters;

import org.jspecify.annotations.NullMarked;
