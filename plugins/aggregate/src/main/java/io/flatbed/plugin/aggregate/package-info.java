/** The step {@code aggregate}. */
@NullMarked
package io.flatbed.plugin.aggregate;

import org.jspecify.annotations.NullMarked;
