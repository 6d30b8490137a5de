/** What this plugin's steps share: results as records, script files, and a pipeline's turn. */
@NullMarked
package io.flatbed.plugin.database.jdbc;

import org.jspecify.annotations.NullMarked;
