/** The process's streams, kept free of secrets and of orders to a terminal. */
@NullMarked
package io.flatbed.launcher.terminal;

import org.jspecify.annotations.NullMarked;
