@NullMarked
package dev.penstock.service.commit;

import org.jspecify.annotations.NullMarked;
