/** Moves batches from the source through the steps to the sinks, on all cores and in order. */
@NullMarked
package io.flatbed.core.flow;

import org.jspecify.annotations.NullMarked;
