/** What each template is given. */
@NullMarked
package io.flatbed.console.view;

import org.jspecify.annotations.NullMarked;
