package io.flatbed.api.commit;

/** Something that a sink declares that it changes, so that it is known before any delivery. */
public sealed interface Effect permits TableEffect, FileEffect {}
