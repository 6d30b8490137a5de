/** SSIS's expressions: their syntax, their values, and their like in Flatbed. */
@NullMarked
package io.flatbed.plugin.ssis.expression;

import org.jspecify.annotations.NullMarked;
