/** SFTP servers as stores. */
@NullMarked
package io.flatbed.plugin.sftp;

import org.jspecify.annotations.NullMarked;
