@NullMarked
package dev.penstock.cli.operate;

import org.jspecify.annotations.NullMarked;
