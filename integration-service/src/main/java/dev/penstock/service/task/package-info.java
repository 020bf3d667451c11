@NullMarked
package dev.penstock.service.task;

import org.jspecify.annotations.NullMarked;
