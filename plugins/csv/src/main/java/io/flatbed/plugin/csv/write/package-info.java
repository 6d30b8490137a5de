/** Writes delimited text, for the csv sink and for the plugins that build on it. */
@NullMarked
package io.flatbed.plugin.csv.write;

import org.jspecify.annotations.NullMarked;
