@NullMarked
package dev.penstock.repository.backup;

import org.jspecify.annotations.NullMarked;
