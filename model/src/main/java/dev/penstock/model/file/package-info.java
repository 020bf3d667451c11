@NullMarked
package dev.penstock.model.file;

import org.jspecify.annotations.NullMarked;
