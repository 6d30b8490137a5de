/** Writes a first pipeline from sample files. */
@NullMarked
package io.flatbed.plugin.csv.init;

import org.jspecify.annotations.NullMarked;
