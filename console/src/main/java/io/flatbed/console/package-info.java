/** The web console. Start at {@link io.flatbed.console.Console}. */
@NullMarked
package io.flatbed.console;

import org.jspecify.annotations.NullMarked;
