@NullMarked
package dev.penstock.powercenter.xml;

import org.jspecify.annotations.NullMarked;
