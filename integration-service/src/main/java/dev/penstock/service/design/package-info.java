@NullMarked
package dev.penstock.service.design;

import org.jspecify.annotations.NullMarked;
