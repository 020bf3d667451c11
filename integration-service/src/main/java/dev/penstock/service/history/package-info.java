@NullMarked
package dev.penstock.service.history;

import org.jspecify.annotations.NullMarked;
