/** Writes one text file of groups, each with a header, details and a trailer. */
@NullMarked
package io.flatbed.plugin.headerdetail;

import org.jspecify.annotations.NullMarked;
