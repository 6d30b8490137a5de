package io.flatbed.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.StringJoiner;

/** The console's addresses. A feed's name may hold anything, so it stands in the query. */
public final class Links {
  private Links() {}

  /** A path with names and values in turn, less those whose value is empty. */
  public static String to(String path, Object... query) {
    StringJoiner link = new StringJoiner("&", path + "?", "").setEmptyValue(path);
    for (int name = 0; name < query.length; name += 2) {
      String value = query[name + 1].toString();
      if (!value.isEmpty()) {
        link.add(query[name] + "=" + URLEncoder.encode(value, UTF_8));
      }
    }
    return link.toString();
  }

  /** A further name and value. */
  public static String with(String link, String name, Object value) {
    String more = to("", name, value);
    return link + (link.contains("?") ? more.replace('?', '&') : more);
  }

  public static String feed(String feed) {
    return to("/feed", "feed", feed);
  }

  public static String delivery(String feed, String id) {
    return to("/delivery", "feed", feed, "id", id);
  }

  public static String draft(String id) {
    return to("/draft", "id", id);
  }
}
