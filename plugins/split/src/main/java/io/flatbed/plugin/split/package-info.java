/** Cuts one input into many files. */
@NullMarked
package io.flatbed.plugin.split;

import org.jspecify.annotations.NullMarked;
