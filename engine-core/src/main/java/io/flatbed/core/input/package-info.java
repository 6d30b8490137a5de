/** A file's content as a source reads it. */
@NullMarked
package io.flatbed.core.input;

import org.jspecify.annotations.NullMarked;
