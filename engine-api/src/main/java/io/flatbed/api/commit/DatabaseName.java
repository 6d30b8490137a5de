package io.flatbed.api.commit;

/**
 * Which database a connection leads to.
 *
 * @param address its server and name, with no password or setting
 * @param embedded whether it is the one that a connection with no URL falls back to
 */
public record DatabaseName(String address, boolean embedded) {}
