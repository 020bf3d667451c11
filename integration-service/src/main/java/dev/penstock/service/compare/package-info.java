@NullMarked
package dev.penstock.service.compare;

import org.jspecify.annotations.NullMarked;
