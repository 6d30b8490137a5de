/** Adds columns from a table, letting the database compare the keys. */
@NullMarked
package io.flatbed.plugin.database.lookup;

import org.jspecify.annotations.NullMarked;
