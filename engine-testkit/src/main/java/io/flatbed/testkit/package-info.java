/**
 * What a plugin's author tests with: one step on a few rows through the real engine, and the
 * contracts of sources and sinks.
 */
@NullMarked
package io.flatbed.testkit;

import org.jspecify.annotations.NullMarked;
