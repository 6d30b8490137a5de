package io.flatbed.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The jobs on a file of nine columns, and on half as many rows of five. */
final class ScaleJobs {
  private static final int ROWS_IN_PART = 200_000;
  private static final String AS_TEXT = "read_csv('accounts.csv', all_varchar = true)";
  private static final String ORDERS =
      "orders (id int, customer varchar(40), day date, qty int, amount numeric(9,2))";

  private final Workbench bench;

  ScaleJobs(Workbench bench) {
    this.bench = bench;
  }

  Job split() throws IOException {
    return bench.files(
        bench.flatbed(
            "sinks: [{split: {path: 'out/${part}.csv', rows: " + ROWS_IN_PART + "}}]", accounts()),
        List.of(
            bench.duck(
                "DuckDB",
                "COPY (SELECT *, (row_number() OVER () - 1) // %d AS part FROM %s) TO 'out' (FORMAT csv, HEADER, PARTITION_BY part)"
                    .formatted(ROWS_IN_PART, AS_TEXT))),
        "split -n " + ROWS_IN_PART + " --prefix out/part accounts.csv");
  }

  Job reorder() throws IOException {
    String order = "email,id,name,opened,city,q4,q3,q2,q1";
    return bench.files(
        bench.flatbed(
            """
            steps:
              - map-headers:
                  columns: {email: text(60), id: integer, name: text(40), opened: date, city: text(40),
                    q4: "decimal(9,2)", q3: "decimal(9,2)", q2: "decimal(9,2)", q1: "decimal(9,2)"}
            """
                + Workbench.TO_FILE,
            accounts()),
        List.of(
            bench.duck(
                "DuckDB",
                "COPY (SELECT %s FROM read_csv('accounts.csv', types = {id: 'BIGINT', opened: 'DATE', q1: %s, q2: %2$s, q3: %2$s, q4: %2$s})) TO 'out/a.csv'"
                    .formatted(order, "'DECIMAL(9,2)'"))),
        "cut -o -f " + order + " accounts.csv > out/a.csv");
  }

  Job unpivot() throws IOException {
    return bench.files(
        bench.flatbed(
            "steps: [{unpivot: {keep: [id, name, email, city, opened], key: quarter, values:"
                + " [sales]}}]\n"
                + Workbench.TO_FILE,
            accounts()),
        List.of(
            bench.duck(
                "DuckDB",
                "COPY (UNPIVOT "
                    + AS_TEXT
                    + " ON q1, q2, q3, q4 INTO NAME quarter VALUE sales) TO 'out/a.csv'")),
        "reshape -i q1,q2,q3,q4 -o quarter,sales accounts.csv > out/a.csv");
  }

  Job append() throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    return besidePsql(
        () -> bench.recreate(server, "orders", ORDERS), "{table: orders}", copyTo("orders"));
  }

  Job upsert() throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    String copy = copyTo("orders");
    return besidePsql(
        () -> {
          bench.recreate(server, "orders", ORDERS);
          server.psql(copy);
          server.psql(
              "DELETE FROM orders WHERE id % 2 = 0; UPDATE orders SET qty = qty + 1; ALTER TABLE"
                  + " orders ADD PRIMARY KEY (id)");
          return server.psql("VACUUM FULL ANALYZE orders");
        },
        "{table: {name: orders, mode: upsert, key: [id]}}",
        "CREATE TEMP TABLE s (LIKE orders)",
        copyTo("s"),
        "INSERT INTO orders SELECT * FROM s ON CONFLICT (id) DO UPDATE SET customer ="
            + " excluded.customer, day = excluded.day, qty = excluded.qty, amount ="
            + " excluded.amount");
  }

  private Job besidePsql(Job.Step<?> reset, String sink, String... commands)
      throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    return new Job(
        reset,
        List.of(
            Map.entry(
                "Flatbed", bench.flatbed(server.connection() + "sinks: [" + sink + "]", orders())),
            Map.entry("psql", () -> server.psql(commands))),
        () -> server.psql("SELECT count(*), sum(hashtext(orders::text)) FROM orders").out());
  }

  private String copyTo(String table) throws IOException {
    return "\\copy " + table + " FROM '" + orders() + "' CSV HEADER";
  }

  private Path accounts() throws IOException {
    Path file = bench.folder().resolve("accounts.csv");
    return Files.exists(file) ? file : new SampleData().accounts(file, bench.rows());
  }

  private Path orders() throws IOException {
    Path file = bench.folder().resolve("orders.csv");
    return Files.exists(file) ? file : new SampleData().orders(file, bench.rows() / 2);
  }
}
