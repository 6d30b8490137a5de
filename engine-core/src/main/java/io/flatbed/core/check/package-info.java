/** Looks at what a pipeline depends on, and changes nothing. */
@NullMarked
package io.flatbed.core.check;

import org.jspecify.annotations.NullMarked;
