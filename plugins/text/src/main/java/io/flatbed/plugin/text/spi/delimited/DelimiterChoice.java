package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.rows.TitleRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** One way to read the top of a file, and the choice among such ways. */
record DelimiterChoice(Sample sample, int header, int width, double agreement) {
  private static final List<String> CANDIDATES = List.of(",", ";", "\t", "|");

  /** Reads the top of the file under a delimiter. */
  interface Sampler {
    Sample under(String delimiter) throws IOException;
  }

  static DelimiterChoice of(Sample sample, DelimitedText options) {
    if (sample.rows().isEmpty()) {
      return new DelimiterChoice(sample, 0, 0, 0);
    }
    if (!options.hasHeader()) {
      int width =
          options.givenNames().isEmpty() ? sample.usualWidth(0) : options.givenNames().size();
      return new DelimiterChoice(sample, 0, width, sample.agreement(0, width));
    }
    int header = options.skip() != null ? 0 : TitleRows.count(sample.candidates(0, true));
    int width = sample.rows().get(header).usedWidth();
    return new DelimiterChoice(sample, header, width, sample.agreement(header + 1, width));
  }

  /** The delimiter under which most rows are as wide as the header. */
  static DelimiterChoice find(String text, Sampler sampler, DelimitedText options)
      throws IOException {
    List<DelimiterChoice> choices = new ArrayList<>();
    for (String candidate : CANDIDATES) {
      if (text.contains(candidate)) {
        choices.add(of(sampler.under(candidate), options));
      }
    }
    if (choices.size() == 1 && choices.get(0).width > 1) {
      return choices.get(0);
    }
    List<DelimiterChoice> ranked =
        choices.stream()
            .filter(
                choice ->
                    choice.width > 1
                        || (options.hasHeader() && choice.width == 1 && choice.top().width() > 1))
            .sorted(
                Comparator.comparingDouble((DelimiterChoice choice) -> -choice.agreement)
                    .thenComparing(choice -> choice.width == 1)
                    .thenComparingInt(DelimiterChoice::header)
                    .thenComparing(DelimiterChoice::isProse)
                    .thenComparing(choice -> choice.isDecimalComma(options)))
            .toList();
    if (ranked.isEmpty()) {
      // Rows that all split, under a header that does not, are better refused than taken whole.
      for (DelimiterChoice choice : choices) {
        if (options.hasHeader() && choice.splitsItsRows()) {
          return choice;
        }
      }
      return of(sampler.under(""), options);
    }
    if (ranked.size() > 1 && ranked.get(0).isNoBetterThan(ranked.get(1), options)) {
      throw new RejectedException(
          "ambiguous-delimiter",
          "the rows split evenly at both %s and %s; quote the values that hold one of them"
              .formatted(ranked.get(0).shown(), ranked.get(1).shown()),
          "or give the source its delimiter");
    }
    return ranked.get(0);
  }

  Sample.Line top() {
    return sample.rows().get(header);
  }

  private boolean isNoBetterThan(DelimiterChoice other, DelimitedText options) {
    return agreement > 0
        && agreement == other.agreement
        && header == other.header
        && other.width > 1
        && isProse() == other.isProse()
        && isDecimalComma(options) == other.isDecimalComma(options);
  }

  /** Whether the delimiter is always followed by a space, as punctuation is. */
  private boolean isProse() {
    return isProse(top());
  }

  private static boolean isProse(Sample.Line row) {
    return row.fields().stream().skip(1).allMatch(field -> field.startsWith(" "));
  }

  /** Whether, in a file with no header, every comma stands between digits. */
  private boolean isDecimalComma(DelimitedText options) {
    return !options.hasHeader()
        && sample.dialect().delimiter().equals(",")
        && sample.rows().stream()
            .noneMatch(row -> Pattern.compile("(?<!\\d),|,(?!\\d)").matcher(row.raw()).find());
  }

  private boolean splitsItsRows() {
    List<Sample.Line> rows = sample.rows().stream().skip(1).toList();
    long split =
        rows.stream()
            .filter(
                row ->
                    row.width() > 1
                        && !isProse(row)
                        && !row.raw().strip().matches("[-+]?[\\d. ]+,\\d+"))
            .count();
    return 2 * split > rows.size();
  }

  private String shown() {
    return sample.dialect().delimiter().equals("\t")
        ? "tabs"
        : "\"" + sample.dialect().delimiter() + "\"";
  }
}
