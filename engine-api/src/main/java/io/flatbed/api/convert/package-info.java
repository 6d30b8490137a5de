/** Asking the engine to convert a column. A value that would change on the way is a bad row. */
@NullMarked
package io.flatbed.api.convert;

import org.jspecify.annotations.NullMarked;
