/** What a package holds, whichever release of SSIS saved it. */
@NullMarked
package io.flatbed.plugin.ssis.model;

import org.jspecify.annotations.NullMarked;
