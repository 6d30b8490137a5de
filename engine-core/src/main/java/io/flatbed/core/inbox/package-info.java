/** Finds the files that are due, and opens them. */
@NullMarked
package io.flatbed.core.inbox;

import org.jspecify.annotations.NullMarked;
