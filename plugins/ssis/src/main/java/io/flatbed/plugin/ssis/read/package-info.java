/** Finds packages, and reads their XML into the model. Nothing in them is run or contacted. */
@NullMarked
package io.flatbed.plugin.ssis.read;

import org.jspecify.annotations.NullMarked;
