@NullMarked
package dev.penstock.service.recording;

import org.jspecify.annotations.NullMarked;
