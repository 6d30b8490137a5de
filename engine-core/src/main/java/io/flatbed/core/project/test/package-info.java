/** Runs a project's own tests. */
@NullMarked
package io.flatbed.core.project.test;

import org.jspecify.annotations.NullMarked;
