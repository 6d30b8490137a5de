package io.flatbed.dist.tds;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.core.plugin.Installation;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Relay;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real SQL Server answers, and Babelfish cannot be made to. */
class SqlServerTrapsIT extends SqlServerTest {
  private static final String INSERT = "^INSERT INTO .dbo.\\..t]";
  private static final String THREE = "a\n1\n2\n3\n";

  @BeforeEach
  void table() {
    catalog.table("t", "a int");
    sink("name: t");
    server.on("^SELECT s.n, s.last_n .* s.n = 1", Reply.row(1, 1));
  }

  /** Answers an insert that has the second row in one way, and any other as usual. */
  private void onTheSecondRow(Function<TdsEndpoint.Request, Reply> answer) {
    server.on(INSERT + "(?!.*(s.n >= 0 AND s.n < 1|s.n >= 2 AND s.n < 3))", answer);
  }

  @Test
  void aMissingCountIsNotTakenForNone() {
    server.on("^INSERT INTO #.*_found", Reply.NOTHING);
    sink("name: t, mode: upsert, key: [a]");

    assertThat(feed.fails(THREE).messages()).contains("NOCOUNT");
  }

  @Test
  void settingsAreRestoredAfterUsersSqlAndBeforeOurs() {
    sink("name: t, before: SET NOCOUNT ON");
    feed.loads(THREE);

    List<String> after =
        statements()
            .subList(
                statements().indexOf("SET NOCOUNT ON"),
                statements().indexOf(sent("INSERT INTO [dbo].[t]").sql()));
    assertThat(String.join("\n", after))
        .contains("NOCOUNT OFF", "ROWCOUNT 0", "XACT_ABORT ON", "IMPLICIT_TRANSACTIONS ON");
  }

  @Test
  void aTransactionThatATriggerLeftOpenIsNotCommitted() {
    server.on("XACT_STATE", Reply.row(2, 1));

    assertThat(feed.fails(THREE).messages()).contains("left a transaction open");
    assertThat(outlineFrom("INSERT INTO [dbo].[t]")).doesNotContain(COMMIT);
  }

  @Test
  void aRowThatAnIndexIgnoresIsBad() {
    onTheSecondRow(request -> Reply.changed(rowsIn(request) - 1));

    assertThat(feed.rejects(THREE).problems()).containsExactly("3 refused");
  }

  @ParameterizedTest
  @ValueSource(ints = {511, 513, 537, 1946, 6522, 13_609, 33_504})
  void anErrorOfOneRowNamesItsLine(int number) {
    onTheSecondRow(request -> Reply.error(number, "System.FormatException: not valid"));

    assertThat(feed.rejects(THREE).problems()).containsExactly("3 refused");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          6522  | System.Security.SecurityException: Request failed
          50000 | Transaction (Process ID 57) was deadlocked on lock resources with another process and has been chosen as the deadlock victim.
          50000 | Error 1205 in dbo.audit
          50000 | The transaction log for database 'ETL' is full due to 'LOG_BACKUP'.
          """)
  void aFaultOfTheServerIsNotTheSenders(int number, String message) {
    server.on(INSERT, Reply.error(number, message));

    assertThat(feed.fails(THREE).messages()).contains(message);
  }

  @Test
  void identityInsertGoesOffAfterARefusalInTheSearch() {
    catalog.table("t", "a int identity");
    sink("name: t, keep-identity: true");
    onTheSecondRow(request -> Reply.error(547, "refused"));
    feed.rejects(THREE);

    String switches =
        statements()
            .subList(statements().indexOf("SET XACT_ABORT OFF"), statements().size())
            .stream()
            .filter(sql -> sql.startsWith("SET IDENTITY_INSERT"))
            .map(sql -> sql.substring(sql.lastIndexOf(' ') + 1))
            .collect(joining(" "));
    assertThat(switches).matches("(ON OFF ?)+");
  }

  @Test
  void aSynonymStandsForItsTable() {
    catalog.synonym("alias", "t");
    sink("name: alias");

    assertThat(feed.loads(THREE).tables()).containsExactly("alias 3 0 0 0");
    assertThat(statements()).anyMatch(sql -> sql.startsWith("INSERT INTO [dbo].[t]"));
  }

  @Test
  void aViewMayLeaveAColumnToItsTablesDefault() {
    catalog.view("v", "a int", "stamp datetime required");
    sink("name: v");

    assertThat(feed.loads(THREE).tables()).containsExactly("v 3 0 0 0");
  }

  @Test
  void aCommitIsFlushedWhereDurabilityIsDelayed() {
    feed.loads(THREE);

    assertThat(
            statements()
                .subList(
                    statements().lastIndexOf(sent("UPDATE [dbo].[flatbed").sql()),
                    statements().size()))
        .anyMatch(sql -> sql.contains("sp_flush_log"));
  }

  @Test
  void aPausedDatabaseIsWaitedFor() {
    server.pauseFor(2);

    assertThat(feed.loads(THREE).outcome()).isEqualTo("loaded");
  }

  @Test
  @Timeout(value = 25, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void theUrlsLoginTimeoutHolds() throws IOException {
    try (Relay silent = new Relay(client -> client.getInputStream().readAllBytes())) {
      feed.put(
          "connections.yaml",
          "default: {url: 'jdbc:sqlserver://127.0.0.1:"
              + silent.port()
              + ";loginTimeout=1;connectRetryCount=0'}");

      assertThat(feed.fails(THREE).messages()).contains("cannot connect");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "com.microsoft.aad.msal4j.PublicClientApplication",
        "com.azure.identity.ManagedIdentityCredentialBuilder",
        "com.azure.core.http.jdk.httpclient.JdkHttpClientProvider"
      })
  void theDriverHasWhatEntraIdLoginsNeed(String library) throws ClassNotFoundException {
    ClassLoader plugin =
        new Installation(List.of(Product.PLUGINS), List.of())
            .plugins().steps().stream()
                .filter(installed -> installed.name().equals("sqlserver"))
                .findFirst()
                .orElseThrow()
                .type()
                .getClassLoader();

    assertThat(Class.forName(library, true, plugin).getClassLoader()).isSameAs(plugin);
  }
}
