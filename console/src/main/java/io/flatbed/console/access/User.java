package io.flatbed.console.access;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.engine.ConsoleOptions;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Someone who is known, with the rights that they have just now. */
public final class User {
  private static final List<String> ALL = List.of("*");

  /** Whoever can read the terminal that started a console with no users. */
  static final User OWNER =
      new User("owner", List.of(new ConsoleOptions.Rights(ALL, ALL, ALL, ALL)));

  private final String name;
  private final Map<Right, Pattern> feeds = new EnumMap<>(Right.class);
  private final List<String> operated;

  User(String name, List<ConsoleOptions.Rights> rights) {
    this.name = name;
    for (Right right : Right.values()) {
      feeds.put(right, anyOf(rights.stream().flatMap(given -> globs(given, right))));
    }
    operated = rights.stream().flatMap(given -> given.operator().stream()).toList();
  }

  public String name() {
    return name;
  }

  public boolean may(Right right, String feed) {
    return requireNonNull(feeds.get(right)).matcher(feed).matches();
  }

  /** Whether what concerns no one feed is theirs to see too. */
  public boolean operatesAll() {
    return operated.contains("*");
  }

  public boolean operatesAny() {
    return !operated.isEmpty();
  }

  private static Stream<String> globs(ConsoleOptions.Rights given, Right right) {
    return switch (right) {
      case VIEW -> Stream.concat(given.viewer().stream(), globs(given, Right.SEND));
      case SEND -> Stream.concat(given.sender().stream(), globs(given, Right.OPERATE));
      case OPERATE -> given.operator().stream();
      case DATA -> given.data().stream();
    };
  }

  private static Pattern anyOf(Stream<String> globs) {
    return Pattern.compile(
        globs
            .map(
                glob -> Stream.of(glob.split("\\*", -1)).map(Pattern::quote).collect(joining(".*")))
            .collect(joining("|", "(?=.)(?:", ")")),
        Pattern.DOTALL);
  }
}
