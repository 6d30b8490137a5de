/** Finds the records and fields of delimited text. */
@NullMarked
package io.flatbed.plugin.text.spi.delimited;

import org.jspecify.annotations.NullMarked;
