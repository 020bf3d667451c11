@NullMarked
package dev.penstock.repository.secret;

import org.jspecify.annotations.NullMarked;
