/**
 * Rows of strings from any source of tables: which of them are data, and files of several record
 * types.
 */
@NullMarked
package io.flatbed.plugin.text.spi.rows;

import org.jspecify.annotations.NullMarked;
