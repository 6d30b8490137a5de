package io.flatbed.api.data;

import java.text.Normalizer;
import java.util.Locale;

/** When two column names are the same name. */
public final class Names {
  private Names() {}

  /**
   * Reduces a name to what counts in matching. Case, spaces, {@code _ - . /} and invisible
   * characters do not, except that a separator between digits does: 1/22/20 is not 12/2/20.
   */
  public static String key(String name) {
    String folded = Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    StringBuilder key = new StringBuilder(folded.length());
    boolean separated = false;
    for (int at = 0; at < folded.length(); at++) {
      char c = folded.charAt(at);
      if ("_-./".indexOf(c) >= 0 || Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        separated = true;
      } else if (!Character.isISOControl(c) && Character.getType(c) != Character.FORMAT) {
        if (separated
            && Character.isDigit(c)
            && !key.isEmpty()
            && Character.isDigit(key.charAt(key.length() - 1))) {
          key.append('_');
        }
        key.append(c);
        separated = false;
      }
    }
    return key.isEmpty() ? name.strip() : key.toString();
  }
}
