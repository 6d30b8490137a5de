package io.flatbed.dist.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.flatbed.testkit.Delivered;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Seeded text of several ranges, with all that makes a range hard to frame. */
public final class LargeFile {
  public static final String TYPED =
      "  - map-headers: {columns: {id: integer, name: text, net: {type: 'decimal(9,1)', excess:"
          + " round}, note: text}}";

  private static final List<String> NOTES =
      List.of(
          "plain",
          "",
          "5\" disk",
          "\"a, b\"",
          "\"one\r\ntwo, \"\"three\"\"\r\n\"",
          "é".repeat(40),
          "\"\r\n,\"");

  private LargeFile() {}

  /** About 45 bytes a row. One in every {@code badEvery} is bad, in one of several ways. */
  public static String text(int rows, int badEvery) {
    Random random = new Random(22);
    StringBuilder text = new StringBuilder("id,name,net,note\r\n");
    for (int id = 1; id <= rows; id++) {
      text.append(
              id % badEvery > 0
                  ? id
                      + ",Name "
                      + random.nextInt(1000)
                      + ","
                      + random.nextInt(9999)
                      + "."
                      + random.nextInt(100)
                      + ","
                      + NOTES.get(random.nextInt(NOTES.size()))
                  : List.of(
                          id + ",short", "x,a,1,b", id + ",\"open\"x,1,b", "\r\n" + id + ",a,1,b,c")
                      .get(random.nextInt(4)))
          .append("\r\n");
    }
    return text.toString();
  }

  /** All that a run has to show, but for its id and its time. */
  public static Map<String, String> resultOf(Feed feed, String json) {
    Map<String, String> result = new TreeMap<>();
    for (String file : feed.listing("")) {
      if (file.matches("(out|rejects)/.*")) {
        String text = feed.text(file).replaceAll("\\d{8}T\\d{9}-\\w{8}", "ID");
        result.put(
            file.replaceAll("(_\\d+){6}", ""),
            text.length() + " " + Hashing.sha256().hashString(text, UTF_8));
      }
    }
    Delivered delivered = Delivered.parse(json);
    Stream.of(
            "outcome",
            "read",
            "loaded",
            "rejected",
            "filtered",
            "problems",
            "notes",
            "tables",
            "drift")
        .forEach(field -> result.put(field, String.valueOf(delivered.json().get(field))));
    return result;
  }
}
