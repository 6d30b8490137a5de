/**
 * Connections, statements and results, for the steps of this plugin and of those that build on it.
 */
@NullMarked
package io.flatbed.plugin.database.jdbc;

import org.jspecify.annotations.NullMarked;
