@NullMarked
package dev.penstock.service.migration;

import org.jspecify.annotations.NullMarked;
