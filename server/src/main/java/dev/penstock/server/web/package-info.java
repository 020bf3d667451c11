@NullMarked
package dev.penstock.server.web;

import org.jspecify.annotations.NullMarked;
