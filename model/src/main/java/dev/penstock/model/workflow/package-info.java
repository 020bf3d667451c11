@NullMarked
package dev.penstock.model.workflow;

import org.jspecify.annotations.NullMarked;
