/** Programs as notifiers. */
@NullMarked
package io.flatbed.plugin.command;

import org.jspecify.annotations.NullMarked;
