package io.flatbed.dist.tds;

import io.flatbed.dist.support.FeedTest;
import java.io.IOException;
import java.util.List;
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
    feed.put("connections.yaml", "default: {url: '" + server.url() + "'}");
  }

  @AfterEach
  final void stopEndpoint() throws IOException {
    server.close();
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

  /** The statements from the last one that starts so, each cut to its first three words. */
  final List<String> outlineFrom(String start) {
    List<String> all =
        statements().stream()
            .map(
                sql ->
                    sql.startsWith("IF @@")
                        ? sql
                        : sql.replaceFirst("(?s)^(\\S+ \\S+ \\S+).*", "$1"))
            .toList();
    return all.subList(all.lastIndexOf(start), all.size());
  }
}
