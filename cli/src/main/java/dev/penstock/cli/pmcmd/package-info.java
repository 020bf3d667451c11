@NullMarked
package dev.penstock.cli.pmcmd;

import org.jspecify.annotations.NullMarked;
