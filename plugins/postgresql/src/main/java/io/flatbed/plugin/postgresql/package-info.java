/** PostgreSQL, loaded through COPY. */
@NullMarked
package io.flatbed.plugin.postgresql;

import org.jspecify.annotations.NullMarked;
