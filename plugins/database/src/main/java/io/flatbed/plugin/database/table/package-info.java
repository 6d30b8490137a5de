/**
 * The table sink. Rows go in bulk to work tables, and from there to their targets by a few
 * set-based statements.
 */
@NullMarked
package io.flatbed.plugin.database.table;

import org.jspecify.annotations.NullMarked;
