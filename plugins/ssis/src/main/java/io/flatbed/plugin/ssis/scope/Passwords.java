package io.flatbed.plugin.ssis.scope;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.regex.Pattern;

/** Keeps passwords that were typed into a package's text out of the project. */
public final class Passwords {
  private static final Pattern TYPED =
      Pattern.compile(
          "(?i)(?:password|passwd|pwd|secret|accountkey)(?:\\s*+[=:]\\s*+N?'[^']|[=:][^\\s;?@\\[$])"
              + "|;\\s*+(?:password|pwd)\\s*+=\\s*+[^\\s;$]|://[^/\\s:]++:[^/\\s@]++@"
              + "|\\b(?:xp_cmdshell|sp_addlinkedsrvlogin|sp_addlogin|sp_password|opendatasource)\\b|\\bopenrowset\\s*+\\(\\s*+N?'");

  private Passwords() {}

  public static String refuseIn(String text) {
    if (TYPED.matcher(text).find()) {
      throw obstacle();
    }
    return text;
  }

  public static Template refuseIn(Template text) {
    refuseIn(text.toString());
    return text;
  }

  public static Obstacle obstacle() {
    return new Obstacle(
        "A password in the text",
        "its text seems to hold a password, and so was not copied; copy it, with a secret in the"
            + " password's place");
  }
}
