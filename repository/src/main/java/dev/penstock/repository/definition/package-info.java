@NullMarked
package dev.penstock.repository.definition;

import org.jspecify.annotations.NullMarked;
