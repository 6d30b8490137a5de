package io.flatbed.dist.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the endpoint answers to one request: any number of results, in order. */
public final class Reply {
  private static final int MORE = 0x01;
  private static final int ERROR = 0x02;
  private static final int COUNT = 0x10;
  private static final int SELECT = 0xC1;
  private static final int INSERT = 0xC3;

  /** Closes the connection instead of answering. */
  public static final Reply HANG_UP = new Reply(List.of());

  static final Reply NOTHING = new Reply(List.of());

  private record Result(Wire tokens, int status, int command, long count) {}

  private final List<Result> results;

  private Reply(List<Result> results) {
    this.results = results;
  }

  public static Reply changed(long rows) {
    return new Reply(List.of(new Result(new Wire(), COUNT, INSERT, rows)));
  }

  public static Reply error(int number, String message) {
    Wire body =
        new Wire()
            .u32(number)
            .u8(1)
            .u8(16)
            .u16(message.length())
            .raw(message.getBytes(UTF_16LE))
            .name("")
            .name("")
            .u32(1);
    return new Reply(List.of(new Result(new Wire().token(0xAA, body), ERROR, 0, 0)));
  }

  /** One row of text and whole numbers. */
  public static Reply row(Object... values) {
    return rows(List.of(Arrays.asList(values)));
  }

  public static Reply rows(List<List<Object>> rows) {
    List<Object> first = rows.isEmpty() ? List.of("") : rows.get(0);
    Map<String, TdsType> columns = new LinkedHashMap<>();
    first.forEach(
        value ->
            columns.put(
                "c" + columns.size(), value instanceof Number ? TdsType.BIGINT : TdsType.TEXT));
    return table(columns, rows);
  }

  static Reply table(Map<String, TdsType> columns, List<List<Object>> rows) {
    Wire out = new Wire().u8(0x81).u16(columns.size());
    columns.forEach(
        (name, type) -> {
          type.write(out.u32(0).u16(0x0009));
          out.name(name);
        });
    for (List<Object> row : rows) {
      out.u8(0xD1);
      Iterator<Object> values = row.iterator();
      columns.values().forEach(type -> type.writeValue(out, values.next()));
    }
    return new Reply(List.of(new Result(out, COUNT, SELECT, rows.size())));
  }

  /** These results, and then some more. */
  public Reply then(Reply next) {
    return new Reply(Stream.concat(results.stream(), next.results.stream()).toList());
  }

  Wire encode(boolean inProcedure) {
    Wire out = new Wire();
    for (int index = 0; index < results.size(); index++) {
      Result result = results.get(index);
      boolean last = index == results.size() - 1 && !inProcedure;
      out.raw(result.tokens().toByteArray())
          .u8(inProcedure ? 0xFF : 0xFD)
          .u16(result.status() | (last ? 0 : MORE))
          .u16(result.command())
          .u64(result.count());
    }
    if (inProcedure) {
      out.u8(0x79).u32(0).u8(0xFE).u16(0).u16(0xE0).u64(0);
    } else if (results.isEmpty()) {
      out.u8(0xFD).u16(0).u16(0).u64(0);
    }
    return out;
  }
}
