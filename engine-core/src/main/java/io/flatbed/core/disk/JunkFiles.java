package io.flatbed.core.disk;

import java.util.regex.Pattern;

/** The files that systems and programs leave beside data, in a folder or in an archive. */
public final class JunkFiles {
  private static final Pattern NAME =
      Pattern.compile("(?is)(\\.|~\\$).*|(eh)?thumbs\\.db|desktop\\.ini");

  private JunkFiles() {}

  public static boolean isNamed(String name) {
    return NAME.matcher(name).matches();
  }

  public static boolean isEntry(String path) {
    return path.startsWith("__MACOSX/")
        || isNamed(path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1));
  }
}
