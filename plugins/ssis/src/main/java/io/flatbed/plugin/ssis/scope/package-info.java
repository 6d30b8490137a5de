/** The variables and connections that a task or a component sees. */
@NullMarked
package io.flatbed.plugin.ssis.scope;

import org.jspecify.annotations.NullMarked;
