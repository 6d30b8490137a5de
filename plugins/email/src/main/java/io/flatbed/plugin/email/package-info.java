/** Mails people about deliveries. */
@NullMarked
package io.flatbed.plugin.email;

import org.jspecify.annotations.NullMarked;
