package io.flatbed.core.support;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Turns data into part of a file name that is safe on every system. No two values share one. */
public final class FileNames {
  private static final Pattern WINDOWS_DEVICE =
      Pattern.compile("(?is)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

  private FileNames() {}

  /** Writes each unsafe character as %XX, and nothing at all as a lone %. */
  public static String escape(String value) {
    StringBuilder safe = new StringBuilder();
    boolean device = WINDOWS_DEVICE.matcher(value).matches();
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      boolean atEdge = at == 0 || at == value.length() - 1;
      if (Character.isISOControl(c)
          || "/\\:*?\"<>|%".indexOf(c) >= 0
          || (atEdge && (c == '.' || c == ' '))
          || (device && at == 0)) {
        safe.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        safe.append(c);
      }
    }
    return value.isEmpty() ? "%" : safe.toString();
  }
}
