/** Fits the pipelines of all packages into one project. */
@NullMarked
package io.flatbed.plugin.ssis.project;

import org.jspecify.annotations.NullMarked;
