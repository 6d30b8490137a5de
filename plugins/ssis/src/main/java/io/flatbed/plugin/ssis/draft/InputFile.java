package io.flatbed.plugin.ssis.draft;

import io.flatbed.api.option.Template;
import java.util.Locale;

/**
 * The files that a source reads.
 *
 * @param oldPath as the package has it, perhaps with a loop's file name
 * @param oldFolder where they were
 * @param mask their name, perhaps with {@code *} and {@code ?}
 * @param deep whether subfolders count
 */
public record InputFile(Template oldPath, String oldFolder, String mask, boolean deep) {
  /** Whether a loop gives them. */
  public boolean isLooped() {
    return oldPath.placeholders().stream().anyMatch(name -> name.startsWith("file."));
  }

  public boolean isOneName() {
    return !mask.contains("*") && !mask.contains("?");
  }

  /** Whether its mask fits every name that another's does. */
  public boolean covers(InputFile other) {
    String name = other.mask.toLowerCase(Locale.ROOT);
    int[] letters = mask.toLowerCase(Locale.ROOT).chars().toArray();
    // For each length of the name's start, whether the mask so far fits it.
    boolean[] fits = new boolean[name.length() + 1];
    fits[0] = true;
    for (int letter : letters) {
      boolean[] before = fits.clone();
      fits[0] &= letter == '*';
      for (int end = 1; end < fits.length; end++) {
        fits[end] =
            letter == '*'
                ? before[end] || fits[end - 1]
                : before[end - 1] && (letter == '?' || letter == name.charAt(end - 1));
      }
    }
    return fits[name.length()];
  }

  public boolean overlaps(InputFile other) {
    return covers(other) || other.covers(this);
  }

  /** Windows ignores letter case, and takes either separator, however often. */
  public static String key(Object path) {
    return path.toString()
        .replaceAll("[/\\\\]+", "/")
        .replaceFirst("/$", "")
        .toLowerCase(Locale.ROOT);
  }
}
