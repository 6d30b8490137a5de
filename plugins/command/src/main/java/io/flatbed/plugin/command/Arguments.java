package io.flatbed.plugin.command;

import io.flatbed.api.option.Template;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps what a sender chooses, such as a file's name, from becoming code. */
final class Arguments {
  private static final Pattern SHELL =
      Pattern.compile("(?i)(.*[/\\\\])?((ba|da|k|z|a)?sh|python[\\d.]*|perl|ruby|node)(\\.exe)?");

  /** These read all of their command line as code. */
  private static final Pattern WINDOWS_SHELL =
      Pattern.compile("(?i)(.*[/\\\\])?(cmd(\\.exe)?|.*\\.(bat|cmd))");

  private static final Pattern POWERSHELL =
      Pattern.compile("(?i)(.*[/\\\\])?(powershell|pwsh)(\\.exe)?");
  private static final Set<String> NOT_DATA =
      Set.of("delivery", "pipeline", "outcome", "event", "read", "loaded", "rejected");

  private Arguments() {}

  static void requireDataStaysText(List<Template> words) {
    if (holdsData(words.get(0))) {
      throw new IllegalArgumentException(
          "the program cannot be chosen by a delivery; give that as an argument");
    }
    boolean isAllCode = false;
    boolean isInShell = false;
    boolean awaitsCode = false;
    for (Template word : words) {
      if (holdsData(word) && (isAllCode || awaitsCode)) {
        throw new IllegalArgumentException(
            "a shell would run "
                + word
                + " as code; write a script, or use \"$1\" and give the value as a further"
                + " argument");
      }
      String before = word.toString();
      // A shell takes its code from the first word after its options.
      awaitsCode =
          isInShell
              && (before.matches("-[a-z]*(c[a-z]*|e)|--eval")
                  || (awaitsCode && before.matches("[-+].*|pipefail|errexit|nounset")));
      isInShell |= SHELL.matcher(before).matches();
      isAllCode =
          WINDOWS_SHELL.matcher(before).matches()
              || POWERSHELL.matcher(before).matches()
              || (isAllCode && !before.equalsIgnoreCase("-File"));
    }
  }

  private static boolean holdsData(Template word) {
    return word.placeholders().stream()
        .anyMatch(name -> !name.matches("(env|var|secret|time):.*") && !NOT_DATA.contains(name));
  }
}
