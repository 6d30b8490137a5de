package io.flatbed.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The jobs whose steps see every row, or join. */
record FlowJobs(Workbench bench) {
  private static final String PEOPLE = "read_csv('people.csv', all_varchar = true)";
  private static final String STAGED =
"""
CREATE TEMPORARY TABLE s (sku int, price numeric(9,2));
\\copy s FROM '%s' CSV HEADER
ANALYZE s;
""";

  Job sort() throws IOException {
    return besideDuck(
        "[{sort: [last_seen desc, email]}]", "FROM " + PEOPLE + " ORDER BY last_seen DESC, email");
  }

  Job distinct() throws IOException {
    return besideDuck(
        "[{distinct: [last_seen]}]",
        "FROM "
            + PEOPLE
            + " QUALIFY row_number() OVER (PARTITION BY last_seen ORDER BY id::int) = 1 ORDER BY"
            + " id::int");
  }

  Job aggregate() throws IOException {
    return besideDuck(
        "[{map-headers: {columns: {id: integer, balance: 'decimal(12,2)', signup: text}}}, {derive:"
            + " {g: id % 1000000}}, {aggregate: {by: g, columns: {n: COUNT(), total: SUM(balance),"
            + " latest: MAX(signup)}}}]",
        "SELECT id::int % 1000000 AS g, count(*) AS n, sum(balance::decimal(12,2)) AS total,"
            + " max(signup) AS latest FROM "
            + PEOPLE
            + " GROUP BY g");
  }

  Job lookupInFile() throws IOException {
    prices();
    return besideDuck(
        "[{lookup: {file: prices.csv, match: {sku: id}, take: {price: price}}}]",
        "SELECT p.*, price FROM "
            + PEOPLE
            + " p JOIN read_csv('prices.csv', all_varchar = true) ON sku = id");
  }

  /** Every row has a key of its own. */
  Job lookup() throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    bench.recreate(
        server,
        "items",
        "items AS SELECT n AS sku, n + 1 AS item FROM generate_series(0, "
            + (bench.rows() - 1)
            + ") n; ALTER TABLE items ADD PRIMARY KEY (sku)");
    server.psql("VACUUM ANALYZE items");
    return besidePsql(
        () -> bench.recreate(server, "t", "t (sku int, price numeric(9,2), item int)"),
        "steps: [{lookup: {table: items, match: {sku: sku}, take: {item: item}}}]\n"
            + "sinks: [{table: t}]",
        "INSERT INTO t SELECT * FROM s JOIN items USING (sku);");
  }

  /** Of the rows, a tenth are new and a tenth have changed. */
  Job history() throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    Job.Step<Timing> yesterday =
        () -> {
          bench.recreate(
              server,
              "items, t",
              "t (sku int, price numeric(9,2), valid_from date, valid_to date)");
          return script(
              server,
              "INSERT INTO t SELECT sku, price + (sku % 10 = 1)::int, '2024-01-01' FROM s WHERE sku"
                  + " % 10 > 0; ALTER TABLE t ADD PRIMARY KEY (sku, valid_from); VACUUM ANALYZE"
                  + " t;");
        };
    return besidePsql(
        yesterday,
        "sinks: [{table: {name: t, mode: history, key: sku, history: {at: 2024-01-02}}}]",
        """
        BEGIN;
        UPDATE t SET valid_to = '2024-01-02' FROM s WHERE t.sku = s.sku AND valid_to IS NULL AND t.price IS DISTINCT FROM s.price;
        INSERT INTO t SELECT *, '2024-01-02' FROM s WHERE NOT EXISTS (SELECT FROM t WHERE t.sku = s.sku AND valid_to IS NULL);
        COMMIT;
        """);
  }

  private Job besideDuck(String steps, String query) throws IOException {
    return bench.files(
        bench.flatbed("steps: " + steps + "\n" + Workbench.TO_FILE, bench.people()),
        List.of(bench.duck("DuckDB", "COPY (" + query + ") TO 'out/a.csv'")),
        "");
  }

  private Job besidePsql(Job.Step<Timing> reset, String pipeline, String statements)
      throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    return new Job(
        reset,
        List.of(
            Map.entry("Flatbed", bench.flatbed(server.connection() + pipeline, prices())),
            Map.entry("psql", () -> script(server, statements))),
        () -> server.psql("SELECT count(*), sum(hashtext(t::text)) FROM t").out());
  }

  /** Runs statements that find the prices in the table {@code s}. */
  private Timing script(Postgres server, String statements)
      throws IOException, InterruptedException {
    Path script =
        Files.writeString(
            bench.folder().resolve("job.sql"),
            "\\set ON_ERROR_STOP on\n" + STAGED.formatted(prices()) + statements);
    return server.psql("\\i " + script);
  }

  private Path prices() throws IOException {
    Path file = bench.folder().resolve("prices.csv");
    return Files.exists(file) ? file : new SampleData().prices(file, bench.rows());
  }
}
