/** Types for options that are more than a number or a word. */
@NullMarked
package io.flatbed.api.option;

import org.jspecify.annotations.NullMarked;
