@NullMarked
package dev.penstock.server.alerts;

import org.jspecify.annotations.NullMarked;
