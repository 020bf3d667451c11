@NullMarked
package dev.penstock.service;

import org.jspecify.annotations.NullMarked;
