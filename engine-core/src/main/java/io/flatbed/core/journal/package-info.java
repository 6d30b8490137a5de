/** What a delivery has begun, written down so that a later run can finish it. */
@NullMarked
package io.flatbed.core.journal;

import org.jspecify.annotations.NullMarked;
