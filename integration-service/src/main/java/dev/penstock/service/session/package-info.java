@NullMarked
package dev.penstock.service.session;

import org.jspecify.annotations.NullMarked;
