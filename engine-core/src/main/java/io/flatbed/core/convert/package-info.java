/** The one conversion between types. A value that would be cut, rounded or guessed is a bad row. */
@NullMarked
package io.flatbed.core.convert;

import org.jspecify.annotations.NullMarked;
