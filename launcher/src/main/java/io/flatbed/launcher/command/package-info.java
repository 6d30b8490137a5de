/** The subcommands. */
@NullMarked
package io.flatbed.launcher.command;

import org.jspecify.annotations.NullMarked;
