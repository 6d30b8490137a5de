/** Connections, statements and bulk loads, for any step that has a database. */
@NullMarked
package io.flatbed.plugin.database.spi.session;

import org.jspecify.annotations.NullMarked;
