/** Sending each row of a query once, by a column that rises. */
@NullMarked
package io.flatbed.plugin.database.since;

import org.jspecify.annotations.NullMarked;
