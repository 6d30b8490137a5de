/** Translates a data flow into sources, steps and sinks. */
@NullMarked
package io.flatbed.plugin.ssis.flow;

import org.jspecify.annotations.NullMarked;
