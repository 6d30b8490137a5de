/** The three ways in which things go wrong: the data, the pipeline, or the surroundings. */
@NullMarked
package io.flatbed.api.problem;

import org.jspecify.annotations.NullMarked;
