@NullMarked
package dev.penstock.model.group;

import org.jspecify.annotations.NullMarked;
