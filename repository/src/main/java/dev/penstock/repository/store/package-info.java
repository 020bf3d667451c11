@NullMarked
package dev.penstock.repository.store;

import org.jspecify.annotations.NullMarked;
