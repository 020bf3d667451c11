@NullMarked
package dev.penstock.repository.rights;

import org.jspecify.annotations.NullMarked;
