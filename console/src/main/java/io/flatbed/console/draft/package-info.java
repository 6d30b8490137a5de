/** Files that people are handing in or mending. */
@NullMarked
package io.flatbed.console.draft;

import org.jspecify.annotations.NullMarked;
