@NullMarked
package dev.penstock.service.schedule;

import org.jspecify.annotations.NullMarked;
