package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.plugin.text.spi.rows.TableShape;
import java.util.List;

/**
 * What the top of a file says about the rest.
 *
 * @param width the fields of a good row, which past the names are empty
 * @param linesSkipped how many lines at the top are not even framed
 * @param lastLine the line on which the header or its underline starts, or 0; data starts after it
 * @param header the header as it stood, with its line end, or nothing
 * @param titles the lines above the header or, if there is none, those that are skipped
 * @param headerFields the header's fields or, if there is none, the names
 * @param lineEnd how the first line ends
 */
record Head(
    CsvDialect dialect,
    List<String> names,
    int width,
    long linesSkipped,
    long lastLine,
    String header,
    List<String> titles,
    List<String> notes,
    List<String> headerFields,
    TableShape shape,
    String lineEnd) {}
