@NullMarked
package dev.penstock.service.check;

import org.jspecify.annotations.NullMarked;
