/** Hosts the plugins, each in its own class loader, and finds the steps that they offer. */
@NullMarked
package io.flatbed.core.plugin;

import org.jspecify.annotations.NullMarked;
