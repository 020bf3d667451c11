@NullMarked
package dev.penstock.model;

import org.jspecify.annotations.NullMarked;
