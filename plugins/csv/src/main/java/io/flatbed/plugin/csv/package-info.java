/** The source and the sink of delimited files. */
@NullMarked
package io.flatbed.plugin.csv;

import org.jspecify.annotations.NullMarked;
