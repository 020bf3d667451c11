@NullMarked
package dev.penstock.service.state;

import org.jspecify.annotations.NullMarked;
