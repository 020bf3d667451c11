@NullMarked
package dev.penstock.repository.account;

import org.jspecify.annotations.NullMarked;
