/** How results, progress and help are shown. */
@NullMarked
package io.flatbed.launcher.output;

import org.jspecify.annotations.NullMarked;
