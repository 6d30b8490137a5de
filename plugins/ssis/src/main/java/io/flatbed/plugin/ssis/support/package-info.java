/** What every part of the translation uses. */
@NullMarked
package io.flatbed.plugin.ssis.support;

import org.jspecify.annotations.NullMarked;
