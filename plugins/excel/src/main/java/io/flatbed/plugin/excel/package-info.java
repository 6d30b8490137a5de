/**
 * Streams a sheet of an .xlsx workbook with the JDK's own zip and XML readers. The libraries for
 * this hold all shared strings in memory, or cannot tell a formula that was never calculated from
 * an empty one.
 */
@NullMarked
package io.flatbed.plugin.excel;

import org.jspecify.annotations.NullMarked;
