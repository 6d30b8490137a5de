package io.flatbed.dist.tds;

import io.flatbed.dist.support.FeedTest;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test of the real driver against the scripted endpoint. */
abstract class SqlServerTest extends FeedTest {
  static final String COMMIT = "IF @@TRANCOUNT > 0 COMMIT TRAN";
  static final String ROLLBACK = "IF @@TRANCOUNT > 0 ROLLBACK TRAN";

  TdsEndpoint server;
  ScriptedCatalog catalog;

  @BeforeEach
  final void startEndpoint() throws IOException {
    server = new TdsEndpoint();
    catalog = new ScriptedCatalog(server);
    server.on("XACT_STATE", Reply.row(1, 1));
    server.on("^SELECT COUNT", request -> Reply.row(rowsIn(request)));
    server.on(
        "^(INSERT INTO .dbo.\\..(?!flatbed_)|UPDATE t )",
        request -> Reply.changed(rowsIn(request)));
    server.on(
        "^UPDATE .*flatbed_deliveries",
        request -> Reply.changed(ledgerRowsOf(request.values().get(1))));
    feed.put("connections.yaml", "default: {url: '" + server.url() + "'}");
  }

  @AfterEach
  final void stopEndpoint() throws IOException {
    server.close();
  }

  /** How many of the rows that were last bulk-copied a statement takes. */
  final long rowsIn(TdsEndpoint.Request request) {
    Matcher range = Pattern.compile("s.n >= (\\d+) AND s.n < (\\d+)").matcher(request.sql());
    return range.find()
        ? Long.parseLong(range.group(2)) - Long.parseLong(range.group(1))
        : server.requests().stream()
            .filter(sent -> sent.sql().startsWith("INSERT BULK"))
            .reduce((first, second) -> second)
            .map(bulk -> bulk.values().size())
            .orElse(0);
  }

  private long ledgerRowsOf(Object delivery) {
    return server.requests().stream()
        .filter(
            sent ->
                sent.sql().startsWith("INSERT INTO [dbo].[flatbed_")
                    && sent.values().get(0).equals(delivery))
        .count();
  }

  final void sink(String options) {
    feed.pipeline(INBOX, "sinks: [{table: {" + options + "}}]");
  }

  final List<String> statements() {
    return server.requests().stream().map(request -> request.sql().strip()).toList();
  }

  final TdsEndpoint.Request sent(String start) {
    return server.requests().stream()
        .filter(request -> request.sql().startsWith(start))
        .findFirst()
        .orElseThrow();
  }

  /** The statements from the first one that starts so, each cut to its first three words. */
  final List<String> outlineFrom(String start) {
    List<String> all =
        statements().stream()
            .map(
                sql ->
                    sql.startsWith("IF @@")
                        ? sql
                        : sql.replaceFirst("(?s)^(\\S+ \\S+ \\S+).*", "$1"))
            .toList();
    return all.subList(all.indexOf(start), all.size());
  }
}
