/** What the sources that read rows of text share: footers, record types and control totals. */
@NullMarked
package io.flatbed.plugin.csv.rows;

import org.jspecify.annotations.NullMarked;
