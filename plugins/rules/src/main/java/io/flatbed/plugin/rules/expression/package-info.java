/**
 * Expressions. EvalEx parses them; they are then typed and compiled here, for SQL's nulls and for
 * mistakes that show before a row moves.
 */
@NullMarked
package io.flatbed.plugin.rules.expression;

import org.jspecify.annotations.NullMarked;
