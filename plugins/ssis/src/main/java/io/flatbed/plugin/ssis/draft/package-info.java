/** What a package is to become: pipelines, and the findings for its report. */
@NullMarked
package io.flatbed.plugin.ssis.draft;

import org.jspecify.annotations.NullMarked;
