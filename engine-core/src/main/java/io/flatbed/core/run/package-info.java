/** What is due and when: the lock, a run over the inbox, and watching. */
@NullMarked
package io.flatbed.core.run;

import org.jspecify.annotations.NullMarked;
