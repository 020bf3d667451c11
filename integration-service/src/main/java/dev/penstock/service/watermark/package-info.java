@NullMarked
package dev.penstock.service.watermark;

import org.jspecify.annotations.NullMarked;
