/** Lands every record untouched in a table, and parses it from there. */
@NullMarked
package io.flatbed.plugin.rawstaging;

import org.jspecify.annotations.NullMarked;
