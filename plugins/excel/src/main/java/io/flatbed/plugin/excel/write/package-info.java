/** The sink {@code excel}. */
@NullMarked
package io.flatbed.plugin.excel.write;

import org.jspecify.annotations.NullMarked;
