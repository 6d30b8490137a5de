package io.flatbed.plugin.sqlserver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Cells;
import java.nio.charset.Charset;
import java.util.stream.Stream;

/** What a varchar can hold. SQL Server would store "?" or a lookalike for anything else. */
final class CodePages {
  private CodePages() {}

  /** The demands of a column in a code page, of so many bytes or, for -1, any number. */
  static Restriction[] restrictions(int codePage, int mostBytes) {
    Charset charset = charset(codePage);
    return new Restriction[] {
      new Restriction(
          "not-encodable",
          "has a character that the column's code page " + codePage + " lacks; correct it",
          "or make the column nvarchar",
          (cells, row) ->
              isAscii(cells, row)
                  || new String(cells.text(row).getBytes(charset), charset)
                      .equals(cells.text(row))),
      new Restriction(
          "too-long",
          "is longer than the " + mostBytes + " bytes that the column holds; shorten it",
          "or widen the column",
          (cells, row) ->
              mostBytes < 0
                  || cells.length(row) <= mostBytes
                  || cells.text(row).getBytes(charset).length <= mostBytes)
    };
  }

  /** Of a code page that Java does not know, only ASCII is safe. */
  private static Charset charset(int codePage) {
    return Stream.of(
            codePage == 65001 ? "UTF-8" : "windows-" + codePage,
            "x-windows-" + codePage,
            "IBM" + codePage)
        .filter(Charset::isSupported)
        .findFirst()
        .map(Charset::forName)
        .orElse(US_ASCII);
  }

  private static boolean isAscii(Cells cells, int row) {
    byte[] bytes = cells.bytes();
    int all = 0;
    for (int at = cells.start(row), end = cells.end(row); at < end; at++) {
      all |= bytes[at];
    }
    return all >= 0;
  }
}
