@NullMarked
package dev.penstock.repository;

import org.jspecify.annotations.NullMarked;
