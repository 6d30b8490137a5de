/** Checks, filters and computed columns. */
@NullMarked
package io.flatbed.plugin.rules;

import org.jspecify.annotations.NullMarked;
