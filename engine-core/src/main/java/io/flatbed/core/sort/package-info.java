/** The one external sorter, through which steps remember rows in bounded memory. */
@NullMarked
package io.flatbed.core.sort;

import org.jspecify.annotations.NullMarked;
