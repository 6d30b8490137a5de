/** The built-in codecs, and which of them a name asks for. */
@NullMarked
package io.flatbed.core.codec;

import org.jspecify.annotations.NullMarked;
