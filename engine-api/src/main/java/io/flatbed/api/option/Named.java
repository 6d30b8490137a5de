package io.flatbed.api.option;

/**
 * An option that names one of the pipeline's connections. The engine reads the connection as the
 * record {@code T}; the name {@code default}, unless defined, stands for one with no options.
 */
public record Named<T extends Record>(String name, T settings) {}
