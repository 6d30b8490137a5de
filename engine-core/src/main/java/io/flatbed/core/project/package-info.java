/** Several pipelines at once: their order, their watch and their status. */
@NullMarked
package io.flatbed.core.project;

import org.jspecify.annotations.NullMarked;
