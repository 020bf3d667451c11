@NullMarked
package dev.penstock.cli.remote;

import org.jspecify.annotations.NullMarked;
