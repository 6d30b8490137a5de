/** Describes the installed steps from their declarations. */
@NullMarked
package io.flatbed.core.catalog;

import org.jspecify.annotations.NullMarked;
