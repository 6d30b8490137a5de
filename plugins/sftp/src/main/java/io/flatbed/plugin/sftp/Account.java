package io.flatbed.plugin.sftp;

import java.net.URL;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user on a server. */
public record Account(String user, String host, int port) {
  /** A user's name may hold an at sign. */
  private static final Pattern URL =
      Pattern.compile("sftp://([^:/]+)@([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");

  private static final int USUAL_PORT = 22;
  private static final int LAST_PORT = 65_535;

  /** What is wrong with a URL is not repeated, since it may hold a password. */
  public static Account parse(String url) {
    Matcher parts = URL.matcher(url);
    int port =
        !parts.matches()
            ? 0
            : parts.group(3) == null ? USUAL_PORT : Integer.parseInt(parts.group(3));
    if (port < 1 || port > LAST_PORT) {
      throw new IllegalArgumentException(
          "write it like sftp://user@host or sftp://user@host:22; a password is an option of its"
              + " own, and folders go in the paths");
    }
    return new Account(parts.group(1).replace("%40", "@"), parts.group(2), port);
  }

  String hostName() {
    return host.replaceAll("[\\[\\]]", "");
  }

  @Override
  public String toString() {
    return "sftp://" + user + "@" + host + ":" + port;
  }
}
