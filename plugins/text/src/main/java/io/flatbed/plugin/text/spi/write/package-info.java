/** Lines of text for any sink of files. */
@NullMarked
package io.flatbed.plugin.text.spi.write;

import org.jspecify.annotations.NullMarked;
