@NullMarked
package dev.penstock.server.security;

import org.jspecify.annotations.NullMarked;
