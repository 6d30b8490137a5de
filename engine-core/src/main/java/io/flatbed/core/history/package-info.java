/** A pipeline's past deliveries. */
@NullMarked
package io.flatbed.core.history;

import org.jspecify.annotations.NullMarked;
