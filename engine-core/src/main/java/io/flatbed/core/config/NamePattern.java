package io.flatbed.core.config;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.flatbed.api.option.Patterns;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A regular expression for a whole file name, which like a glob ignores letter case. */
public record NamePattern(Pattern pattern) {
  public static NamePattern parse(String text) {
    try {
      return new NamePattern(
          Pattern.compile(Patterns.requireModest(text), Pattern.CASE_INSENSITIVE));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("is not a regular expression: " + e.getDescription(), e);
    }
  }

  public Set<String> groupNames() {
    return new TreeSet<>(pattern.namedGroups().keySet());
  }

  /** The named groups of a name, if it matches. */
  public Optional<Map<String, String>> groups(String name) {
    Matcher matcher = pattern.matcher(name);
    if (!matcher.matches()) {
      return Optional.empty();
    }
    Map<String, String> groups = new TreeMap<>();
    groupNames().forEach(group -> groups.put(group, requireNonNullElse(matcher.group(group), "")));
    return Optional.of(groups);
  }
}
