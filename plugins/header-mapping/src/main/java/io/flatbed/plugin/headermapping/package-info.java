/** Maps whatever headers a file has to the columns that a pipeline declares. */
@NullMarked
package io.flatbed.plugin.headermapping;

import org.jspecify.annotations.NullMarked;
