/** Writes the project and its report. */
@NullMarked
package io.flatbed.plugin.ssis.write;

import org.jspecify.annotations.NullMarked;
