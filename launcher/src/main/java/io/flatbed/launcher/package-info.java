/** The command line, and the Guice modules that wire the engine behind it. */
@NullMarked
package io.flatbed.launcher;

import org.jspecify.annotations.NullMarked;
