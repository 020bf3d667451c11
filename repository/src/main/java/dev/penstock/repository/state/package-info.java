@NullMarked
package dev.penstock.repository.state;

import org.jspecify.annotations.NullMarked;
