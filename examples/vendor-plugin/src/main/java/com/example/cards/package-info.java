/** A vendor's plugin: a validator, and a source for a format of its own. */
@NullMarked
package com.example.cards;

import org.jspecify.annotations.NullMarked;
