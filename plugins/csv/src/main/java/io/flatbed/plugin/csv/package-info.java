/** Reads and writes delimited text. */
@NullMarked
package io.flatbed.plugin.csv;

import org.jspecify.annotations.NullMarked;
