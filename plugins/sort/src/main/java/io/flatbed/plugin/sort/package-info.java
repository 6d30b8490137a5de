/** The step {@code sort}. */
@NullMarked
package io.flatbed.plugin.sort;

import org.jspecify.annotations.NullMarked;
