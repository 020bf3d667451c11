@NullMarked
package dev.penstock.service.definitions;

import org.jspecify.annotations.NullMarked;
