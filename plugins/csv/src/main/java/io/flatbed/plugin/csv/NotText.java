package io.flatbed.plugin.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.Input;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;

/** Recognizes files that are sent in place of text, to say so rather than blame the encoding. */
public final class NotText {
  private static final int ENOUGH = 2048;

  private NotText() {}

  /** Rejects a workbook, an archive under another name, or a web page. */
  public static void refuse(Input input) throws IOException {
    String start;
    try (InputStream in = input.open()) {
      start = new String(in.readNBytes(ENOUGH), ISO_8859_1);
    }
    String remedy = null;
    if (start.startsWith("PK\3\4")) {
      remedy =
          start.contains("[Content_Types].xml")
                  || start.contains("xl/")
                  || start.contains("docProps/")
              ? "is an Excel workbook; save it as CSV, or use source: excel"
              : "is a zip archive; give it a name that ends in .zip";
    } else if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      remedy = "is an old or password-protected Excel workbook (.xls); save it as CSV or as .xlsx";
    } else if (start.startsWith("\u001f\u008b")) {
      remedy = "is a gzip archive; give it a name that ends in .gz";
    } else if (start.matches("(?is).{0,3}\\s*(<!doctype html|<html|<\\?xml|%PDF-).*")) {
      remedy = "is a web page, XML or PDF; export the data as CSV";
    }
    if (remedy != null) {
      throw new RejectedException("not-text", "the file " + remedy);
    }
  }
}
