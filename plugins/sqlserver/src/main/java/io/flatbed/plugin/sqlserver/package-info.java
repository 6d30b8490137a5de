/** SQL Server and Azure SQL, loaded through Microsoft's bulk copy. */
@NullMarked
package io.flatbed.plugin.sqlserver;

import org.jspecify.annotations.NullMarked;
