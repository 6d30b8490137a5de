/** The step {@code distinct}. */
@NullMarked
package io.flatbed.plugin.distinct;

import org.jspecify.annotations.NullMarked;
