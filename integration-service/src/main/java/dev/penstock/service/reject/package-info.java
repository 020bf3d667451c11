@NullMarked
package dev.penstock.service.reject;

import org.jspecify.annotations.NullMarked;
