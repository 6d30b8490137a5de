package io.flatbed.api;

import java.nio.charset.Charset;

/**
 * How a delimited file was written, for a sink that copies its records as they are.
 *
 * @param header the header as it stood, with its line end; empty if the file has none
 * @param marked whether the file starts with a byte order mark
 */
public record Layout(String delimiter, String header, Charset encoding, boolean marked) {}
