/** The command that imports SSIS packages. */
@NullMarked
package io.flatbed.plugin.ssis;

import org.jspecify.annotations.NullMarked;
