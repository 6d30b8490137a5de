package io.flatbed.dist.tds;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Relay;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Speaks just enough TDS on loopback for Microsoft's driver to talk to it. It runs no SQL: it notes
 * what it is sent, and answers from a script.
 */
public final class TdsEndpoint implements AutoCloseable {
  private static final int BATCH = 1;
  private static final int RPC = 3;
  private static final int ATTENTION = 6;
  private static final int BULK = 7;
  private static final int LOGIN = 16;
  private static final int PRELOGIN = 18;
  private static final int SP_EXECUTESQL = 10;
  private static final int PACKET_DATA = 4000;

  /**
   * A statement as the driver sent it.
   *
   * @param values its parameters or, for INSERT BULK, its rows
   */
  public record Request(String sql, boolean prepared, List<Object> values) {}

  private record Rule(Pattern pattern, Function<Request, Reply> answer) {}

  private final AtomicInteger loginsToRefuse = new AtomicInteger();
  private final Relay server = new Relay(this::converse);
  private final Deque<Rule> rules = new ConcurrentLinkedDeque<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final Map<String, Map<String, TdsType>> workTables = new ConcurrentHashMap<>();

  public TdsEndpoint() throws IOException {
    on("CREATE TABLE #", this::noteColumns);
    on(
        "FMTONLY ON",
        request ->
            Reply.table(
                workTables.get(request.sql().replaceFirst("(?s).*\\W(\\w+)\\W*$", "$1")),
                List.of()));
  }

  public String url() {
    return "jdbc:sqlserver://127.0.0.1:"
        + server.port()
        + ";encrypt=false;user=test;password=unused;connectRetryCount=0";
  }

  /** Answers the statements in which a pattern is found. A later rule comes before an earlier. */
  public void on(String regex, Function<Request, Reply> answer) {
    rules.addFirst(new Rule(Pattern.compile(regex, Pattern.DOTALL), answer));
  }

  public void on(String regex, Reply reply) {
    on(regex, request -> reply);
  }

  /** Has the next logins refused as a paused Azure database does. */
  public void pauseFor(int logins) {
    loginsToRefuse.set(logins);
  }

  public List<Request> requests() {
    return requests;
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private void converse(Socket socket) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    while (true) {
      ByteArrayOutputStream message = new ByteArrayOutputStream();
      byte[] header = new byte[8];
      do {
        in.readFully(header);
        message.write(
            in.readNBytes((ByteBuffer.wrap(header).getShort(2) & 0xFFFF) - header.length));
      } while ((header[1] & 1) == 0);
      send(
          answer(header[0], ByteBuffer.wrap(message.toByteArray()).order(ByteOrder.LITTLE_ENDIAN)),
          socket.getOutputStream());
    }
  }

  private Wire answer(int type, ByteBuffer in) throws IOException {
    return switch (type) {
      // Version 15, and no encryption.
      case PRELOGIN -> new Wire().hex("00000b0006" + "0100110001" + "ff" + "0f0007d00000" + "02");
      case LOGIN ->
          loginsToRefuse.getAndDecrement() > 0
              ? Reply.error(40_613, "The database is not currently available.").encode(false)
              : new Wire()
                  .token(0xE3, new Wire().u8(7).u8(5).hex(TdsType.COLLATION).u8(0))
                  .token(
                      0xAD,
                      new Wire().u8(1).hex("74000004").name("Microsoft SQL Server").hex("0f0007d0"))
                  .raw(Reply.NOTHING.encode(false).toByteArray());
      case BATCH ->
          reply(
              new Request(
                  TdsType.text(in.position(in.getInt(0)), in.remaining()),
                  false,
                  new ArrayList<>()));
      case RPC -> reply(procedureCall(in.position(in.getInt(0))));
      case BULK -> Reply.changed(bulkRows(in)).encode(false);
      case ATTENTION -> new Wire().u8(0xFD).u16(0x20).u16(0).u64(0);
      default -> throw new IOException("unexpected message " + type);
    };
  }

  private Wire reply(Request request) throws IOException {
    requests.add(request);
    Reply reply =
        rules.stream()
            .filter(rule -> rule.pattern().matcher(request.sql()).find())
            .findFirst()
            .map(rule -> rule.answer().apply(request))
            .orElse(
                request.sql().regionMatches(true, 0, "SELECT", 0, 6)
                    ? Reply.rows(List.of())
                    : request.sql().matches("(?s)(INSERT|UPDATE|DELETE) .*")
                        ? Reply.changed(1)
                        : Reply.NOTHING);
    if (reply == Reply.HANG_UP) {
      throw new IOException("hung up");
    }
    return reply.encode(request.prepared());
  }

  private static Request procedureCall(ByteBuffer in) {
    assertThat(in.getInt() >>> 16).as("the procedure called").isEqualTo(SP_EXECUTESQL);
    in.getShort();
    List<Object> values = new ArrayList<>();
    while (in.hasRemaining()) {
      TdsType.text(in, 2 * in.get());
      in.get();
      values.add(TdsType.read(in).readValue(in));
    }
    return new Request(
        (String) values.get(0), true, values.subList(Math.min(2, values.size()), values.size()));
  }

  /** Adds the rows to the INSERT BULK that announced them. */
  private int bulkRows(ByteBuffer in) {
    List<TdsType> types = new ArrayList<>();
    for (int left = in.position(1).getShort(); left > 0; left--) {
      types.add(TdsType.read(in.position(in.position() + 6)));
      TdsType.text(in, 2 * in.get());
    }
    List<Object> rows =
        requests.stream()
            .filter(request -> request.sql().startsWith("INSERT BULK"))
            .reduce((first, second) -> second)
            .orElseThrow()
            .values();
    while (in.hasRemaining() && in.get() == (byte) 0xD1) {
      rows.add(types.stream().map(type -> type.readValue(in)).toList());
    }
    return rows.size();
  }

  /** Notes a new table's columns, which the driver asks for before a bulk copy. */
  Reply noteColumns(Request create) {
    Map<String, TdsType> columns = new LinkedHashMap<>();
    Pattern.compile("[( ](\\w+) (\\S+)(?: COLLATE \\w+| NOT)? NULL")
        .matcher(create.sql())
        .results()
        .forEach(column -> columns.put(column.group(1), TdsType.declared(column.group(2))));
    workTables.put(create.sql().replaceFirst("(?s)CREATE TABLE \\W(\\w+).*", "$1"), columns);
    return Reply.NOTHING;
  }

  private static void send(Wire reply, OutputStream out) throws IOException {
    byte[] bytes = reply.toByteArray();
    for (int at = 0; at < bytes.length; at += PACKET_DATA) {
      int size = Math.min(PACKET_DATA, bytes.length - at);
      out.write(
          ByteBuffer.allocate(8 + size)
              .put((byte) 4)
              .put((byte) (at + size == bytes.length ? 1 : 0))
              .putShort((short) (8 + size))
              .putInt(0)
              .put(bytes, at, size)
              .array());
    }
  }
}
