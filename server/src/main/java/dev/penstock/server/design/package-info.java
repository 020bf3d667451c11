@NullMarked
package dev.penstock.server.design;

import org.jspecify.annotations.NullMarked;
