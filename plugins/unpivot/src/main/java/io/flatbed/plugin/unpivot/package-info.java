/** Turns repeating columns into rows. */
@NullMarked
package io.flatbed.plugin.unpivot;

import org.jspecify.annotations.NullMarked;
