package io.flatbed.plugin.headermapping;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Remarks;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a delivery's headers is which declared column: by name or alias, never by likeness. */
final class HeaderMatch {
  private static final int MOST_LISTED = 20;

  private final MapHeaders options;
  private final Map<String, Column> headers = new HashMap<>();
  private final List<Column> unknown = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  HeaderMatch(MapHeaders options, Schema input, Remarks remarks) {
    this.options = options;
    Map<String, String> owners = owners(options.columns(), options.strip());
    Set<String> ignored =
        options.ignore().stream()
            .map(name -> key(name, options.strip()))
            .collect(Collectors.toSet());
    for (Column header : input.columns()) {
      String key = key(header.name(), options.strip());
      String owner = owners.get(key);
      // An absent one has nothing that could be lost.
      boolean isIgnored =
          ignored.contains(key)
              || (header.absent() && options.unknown() != MapHeaders.Unknown.KEEP);
      remarks.matched(header.name(), owner != null ? owner : isIgnored ? "(ignored)" : "(unknown)");
      Column rival = owner == null ? null : headers.putIfAbsent(owner, header);
      if (owner == null && !isIgnored) {
        unknown.add(header);
      } else if (owner != null && rival != null) {
        problems.add(
            Problem.inColumn(
                owner,
                "repeated-column",
                "both %s and %s stand for this column; remove or rename one"
                    .formatted(Problem.quote(rival.name()), Problem.quote(header.name()))));
      }
    }
  }

  /** The declared column for each name and alias; no two columns may share one. */
  static Map<String, String> owners(Map<String, ColumnSpec> columns, List<String> strip) {
    Map<String, String> owners = new HashMap<>();
    columns.forEach(
        (column, spec) ->
            Stream.concat(Stream.of(column), spec.aliases().stream())
                .forEach(
                    name -> {
                      String other = owners.putIfAbsent(key(name, strip), column);
                      if (other != null && !other.equals(column)) {
                        throw new IllegalArgumentException(
                            "the header " + name + " would match both " + other + " and " + column);
                      }
                    }));
    return owners;
  }

  private static String key(String header, List<String> strip) {
    String bare = header.toLowerCase(Locale.ROOT);
    for (String hint : strip) {
      bare = bare.replace(hint.toLowerCase(Locale.ROOT), "");
    }
    return Names.key(bare);
  }

  Optional<Column> headerOf(String column) {
    return Optional.ofNullable(headers.get(column));
  }

  List<String> missing() {
    return options.columns().keySet().stream()
        .filter(column -> !headers.containsKey(column))
        .toList();
  }

  List<Column> unknown() {
    return unknown;
  }

  /** Rejects the delivery where loading it could put values in the wrong place, or lose them. */
  void refuseDoubt() {
    List<String> strangers = unknown.stream().map(Column::name).toList();
    Map<String, String> renames =
        renames(missing(), strangers.stream().limit(MOST_LISTED).toList());
    for (String column : missing()) {
      ColumnSpec spec = requireNonNull(options.columns().get(column));
      if (!strangers.isEmpty() && (options.unknown() == null || spec.required())) {
        problems.add(possibleRename(column, spec, strangers, renames.get(column)));
      } else if (spec.required()) {
        problems.add(
            Problem.inColumn(
                column, "missing-column", "is required, but the file has no such column; add it"));
      }
    }
    if (options.unknown() == MapHeaders.Unknown.REJECT) {
      strangers.forEach(
          name ->
              problems.add(
                  Problem.inColumn(name, "unknown-column", "is not a declared column; remove it")
                      .withAdvice("or declare it, or list it under ignore")));
    }
    if (problems.isEmpty() && headers.isEmpty() && options.unknown() != MapHeaders.Unknown.KEEP) {
      problems.add(
          Problem.of(
              "missing-column",
              "the file has none of the declared columns; check its header and delimiter"));
    }
    if (!problems.isEmpty()) {
      throw new RejectedException(problems);
    }
  }

  /**
   * For some missing columns, the unknown header that each may now have. None is offered twice, and
   * those of a like name come first.
   */
  private static Map<String, String> renames(List<String> missing, List<String> strangers) {
    Map<String, String> renames = new HashMap<>();
    List<String> free = new ArrayList<>();
    for (String stranger : strangers) {
      Optional<String> alike =
          Spelling.nearest(
              stranger, missing.stream().filter(column -> !renames.containsKey(column)).toList());
      alike.ifPresentOrElse(column -> renames.put(column, stranger), () -> free.add(stranger));
    }
    for (String column : missing) {
      if (!free.isEmpty() && !renames.containsKey(column)) {
        renames.put(column, free.remove(0));
      }
    }
    return renames;
  }

  private static Problem possibleRename(
      String column, ColumnSpec spec, List<String> strangers, @Nullable String likeliest) {
    List<String> listed = strangers.stream().limit(MOST_LISTED).toList();
    if (likeliest == null) {
      return Problem.inColumn(
          column,
          "missing-column",
          "is missing, while the file has columns that are not known; use the agreed headers");
    }
    String aliases =
        Stream.concat(spec.aliases().stream(), Stream.of(likeliest))
            .map(HeaderMatch::yaml)
            .collect(joining(", "));
    String message =
        "is missing, and the file has the unknown %s; if it was renamed, give %s the line aliases: [%s]%s"
            .formatted(
                listed.stream().map(Problem::quote).collect(joining(", ")),
                column,
                aliases,
                spec.required()
                    ? ""
                    : "; if not, add ignore: ["
                        + listed.stream().map(HeaderMatch::yaml).collect(joining(", "))
                        + "] to map-headers");
    // In a file sent without its header, the unknown "headers" are someone's data.
    return new Problem(
        column,
        "possible-rename",
        message,
        "is missing, and the file has columns that are not known; use the agreed headers");
  }

  private static String yaml(String name) {
    return name.matches("[\\p{L}\\d][\\p{L}\\d_ ./-]*")
        ? name
        : "'" + name.replace("'", "''") + "'";
  }
}
