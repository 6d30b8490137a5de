/** Requests, and their answers. */
@NullMarked
package io.flatbed.console.web;

import org.jspecify.annotations.NullMarked;
