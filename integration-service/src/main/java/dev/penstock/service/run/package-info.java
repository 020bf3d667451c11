@NullMarked
package dev.penstock.service.run;

import org.jspecify.annotations.NullMarked;
