/** Runs deliveries: inbox, source, steps, sinks, commit, archive, notifiers, in that order. */
@NullMarked
package io.flatbed.core.delivery;

import org.jspecify.annotations.NullMarked;
