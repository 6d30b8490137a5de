/** What a delivery holds, whatever bytes it came in. */
@NullMarked
package io.flatbed.core.content;

import org.jspecify.annotations.NullMarked;
