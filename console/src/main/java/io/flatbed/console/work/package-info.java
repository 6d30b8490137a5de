/** What the console has the engine do, and what it knows of that. */
@NullMarked
package io.flatbed.console.work;

import org.jspecify.annotations.NullMarked;
