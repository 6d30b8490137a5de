/** As much of a package's T-SQL as it takes to place it. */
@NullMarked
package io.flatbed.plugin.ssis.sql;

import org.jspecify.annotations.NullMarked;
