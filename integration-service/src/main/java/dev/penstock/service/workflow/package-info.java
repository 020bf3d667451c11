@NullMarked
package dev.penstock.service.workflow;

import org.jspecify.annotations.NullMarked;
