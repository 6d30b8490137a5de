/** The steps and commands that work on any database, apart from the table sink. */
@NullMarked
package io.flatbed.plugin.database;

import org.jspecify.annotations.NullMarked;
