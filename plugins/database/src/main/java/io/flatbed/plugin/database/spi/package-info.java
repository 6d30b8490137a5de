/** What a plugin implements to add a database: a {@link io.flatbed.plugin.database.spi.Dialect}. */
@NullMarked
package io.flatbed.plugin.database.spi;

import org.jspecify.annotations.NullMarked;
