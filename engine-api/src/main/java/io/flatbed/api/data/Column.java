package io.flatbed.api.data;

/**
 * A column of a {@link Schema}.
 *
 * @param index its position there
 * @param absent whether it was declared but missing from the delivery. Its cells are null, and a
 *     table leaves it to its default.
 */
public record Column(int index, String name, Type type, boolean absent) {}
