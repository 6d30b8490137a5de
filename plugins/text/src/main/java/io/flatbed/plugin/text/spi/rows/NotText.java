package io.flatbed.plugin.text.spi.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.Input;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognizes files that are sent in place of text, to say so rather than blame the encoding. */
public final class NotText {
  private static final int ENOUGH = 2048;

  /** How a kind of file starts, in bytes read as Latin-1. */
  private record Kind(Pattern start, Problem problem) {
    static Kind of(String start, String remedy) {
      return new Kind(
          Pattern.compile(start, Pattern.DOTALL), Problem.of("not-text", "the file is " + remedy));
    }
  }

  /** In a class of its own, so that plain text spares compiling the patterns. */
  private static final class Known {
    static final Kind WORKBOOK =
        new Kind(
            Pattern.compile(
                "(?s)PK\\x03\\x04.*(\\[Content_Types]\\.xml|xl/|docProps/|_rels/)|\\xD0\\xCF\\x11\\xE0"),
            Problem.of("not-text", "the file is an Excel workbook; save it as CSV")
                .withAdvice("or use source: excel"));

    static final List<Kind> KINDS =
        List.of(
            WORKBOOK,
            Kind.of(
                "PK\\x03\\x04.{26}mimetypeapplication/vnd\\.oasis",
                "an OpenDocument file; export the data as CSV or .xlsx"),
            Kind.of("PK\\x03\\x04", "a zip archive; pack it once, under a name that ends in .zip"),
            Kind.of("\\x1F\\x8B", "a gzip archive; pack it once, under a name that ends in .gz"),
            Kind.of(
                "BZh[1-9]1AY&SY", "a bzip2 archive; pack it once, under a name that ends in .bz2"),
            Kind.of(
                "7z\\xBC\\xAF\\x27\\x1C",
                "a 7z archive; pack it once, under a name that ends in .7z"),
            Kind.of(
                ".{257}ustar[ \\x00][ 0]",
                "a tar archive; compress it, under a name that ends in .tar.gz"),
            Kind.of(
                "Rar!\\x1A\\x07|\\xFD7zXZ\\x00|\\x28\\xB5\\x2F\\xFD",
                "a RAR, xz or Zstandard archive; send a .zip, .gz or .7z"),
            // In binary, a first packet's tag and length, and then its version.
            new Kind(
                Pattern.compile(
                    ".{0,3}\\s*-----BEGIN PGP"
                        + " |([\\x84\\x90].|\\x85..|[\\xC1\\xC4]([\\x00-\\xBF]|[\\xC0-\\xDF].))[\\x03\\x06]|[\\x8C\\xC3].[\\x04\\x06]|\\xA3[\\x01-\\x03]",
                    Pattern.DOTALL),
                Problem.of(
                        "not-text",
                        "the file is encrypted or signed with PGP, which was not agreed; send it"
                            + " without")
                    .withAdvice("or set files.decrypt")),
            Kind.of(
                "(?i).{0,3}\\s*(<!doctype html|<html|<table|<\\?xml|%PDF-)",
                "a web page, XML or PDF; export the data as CSV"),
            Kind.of(
                "PAR1\\x15|SQLite format 3", "a Parquet or SQLite file; export the data as CSV"));
  }

  private NotText() {}

  /** Rejects a workbook, an archive under another name, an encrypted file or a web page. */
  public static void refuse(Input input) throws IOException {
    Optional<Kind> kind = kindOf(input);
    if (kind.isPresent()) {
      throw new RejectedException(List.of(kind.get().problem()));
    }
  }

  /** Whether the input starts as a workbook does, old or new. */
  public static boolean isWorkbook(Input input) throws IOException {
    return kindOf(input).filter(kind -> kind.equals(Known.WORKBOOK)).isPresent();
  }

  private static Optional<Kind> kindOf(Input input) throws IOException {
    try (InputStream in = input.open()) {
      String start = new String(in.readNBytes(ENOUGH), ISO_8859_1);
      return isPlain(start)
          ? Optional.empty()
          : Known.KINDS.stream()
              .filter(kind -> kind.start().matcher(start).lookingAt())
              .findFirst();
    }
  }

  /** Every other kind has a control character early on, or starts with markup. */
  private static boolean isPlain(String start) {
    for (int at = 0; at < start.length(); at++) {
      char c = start.charAt(at);
      if (c < '\t' || (c > '\r' && c < ' ') || c == '<') {
        return false;
      }
    }
    return !start.contains("-----BEGIN") && !start.contains("%PDF");
  }
}
