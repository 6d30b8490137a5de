package io.flatbed.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The jobs, each of which makes its input when it is first asked for. */
final class Jobs {
  static final List<String> NAMES =
      List.of(
          "split",
          "reorder",
          "unpivot",
          "append",
          "upsert",
          "split-9",
          "reorder-9",
          "unpivot-9",
          "append-5",
          "upsert-5",
          "three-levels",
          "rules",
          "wide",
          "wider",
          "small-files",
          "start-up",
          "sort",
          "distinct",
          "aggregate",
          "lookup-file",
          "lookup",
          "history",
          "workbook",
          "sftp-fetch",
          "sftp-send",
          "decrypt",
          "status",
          "idle-watch");

  private static final int ROWS_IN_PART = 200_000;
  private static final int WIDE_CELLS_PER_ROW = 25;
  private static final String ORDER =
      "email,id,last_name,first_name,country,city,balance,qty,active,signup,last_seen,note";
  private static final String TYPED =
      """
      steps:
        - map-headers:
            columns: {email: text(60), id: integer, last_name: text(30), first_name: text(30), country: text(2), city: text(40),
              balance: "decimal(12,2)", qty: integer, active: boolean, signup: date, last_seen: timestamp, note: text}
      """;
  private static final String RULES =
      """
        - check:
            id: {unique: true, min: 0}
            email: {required: true, pattern: '[a-z0-9]+@[a-z.]+'}
            country: {one-of: [SE, GB, BR, NO]}
            qty: {min: 0, max: 500}
        - assert: balance * qty >= 0 && signup >= "2000-01-01"
        - assert: LENGTH(last_name) > 3 || !active
      """;
  private static final String PEOPLE =
      "people (id bigint, first_name varchar(30), last_name varchar(30), email varchar(60), city"
          + " varchar(40), country varchar(2), signup date, last_seen timestamp, balance"
          + " numeric(12,2), qty int, active boolean, note text)";

  private final Workbench bench;
  private final Path folder;
  private final int rows;

  Jobs(Workbench bench) {
    this.bench = bench;
    folder = bench.folder();
    rows = bench.rows();
  }

  Job named(String name) throws IOException, InterruptedException {
    return switch (name) {
      case "split" -> split();
      case "reorder" -> reorder();
      case "unpivot" -> unpivot();
      case "append" -> append();
      case "upsert" -> upsert();
      case "split-9" -> new ScaleJobs(bench).split();
      case "reorder-9" -> new ScaleJobs(bench).reorder();
      case "unpivot-9" -> new ScaleJobs(bench).unpivot();
      case "append-5" -> new ScaleJobs(bench).append();
      case "upsert-5" -> new ScaleJobs(bench).upsert();
      case "three-levels" -> threeLevels();
      case "rules" -> bench.alone(bench.flatbed(TYPED + RULES + Workbench.TO_FILE, bench.people()));
      case "wide" -> wide(1_000);
      case "wider" -> wide(10_000);
      case "small-files" -> smallFiles();
      case "start-up" ->
          bench.alone(
              bench.flatbed(
                  TYPED + Workbench.TO_FILE,
                  new SampleData().people(folder.resolve("three.csv"), 3)));
      case "workbook" ->
          bench.alone(
              bench.flatbed(
                  TYPED + "sinks: [{excel: out/a.xlsx}]",
                  new SampleData().people(folder.resolve("half.csv"), rows / 2)));
      case "sftp-fetch" -> new PlaceJobs(bench).fetch();
      case "sftp-send" -> new PlaceJobs(bench).send();
      case "decrypt" -> new PlaceJobs(bench).decrypt();
      case "status" -> new ProjectJobs(bench).status();
      case "idle-watch" -> new ProjectJobs(bench).idleWatch();
      case "sort" -> new FlowJobs(bench).sort();
      case "distinct" -> new FlowJobs(bench).distinct();
      case "aggregate" -> new FlowJobs(bench).aggregate();
      case "lookup-file" -> new FlowJobs(bench).lookupInFile();
      case "lookup" -> new FlowJobs(bench).lookup();
      case "history" -> new FlowJobs(bench).history();
      default ->
          throw new IllegalArgumentException("there is no job " + name + "; the jobs are " + NAMES);
    };
  }

  private Job split() throws IOException {
    String people = "FROM read_csv('people.csv', all_varchar = true)";
    String eachPart =
        IntStream.iterate(0, first -> first < rows, first -> first + ROWS_IN_PART)
            .mapToObj(
                first ->
                    "COPY (FROM t WHERE rowid >= %d AND rowid < %d) TO 'out/%d.csv';"
                        .formatted(first, first + ROWS_IN_PART, first))
            .collect(joining());
    return bench.files(
        bench.flatbed(
            "sinks: [{split: {path: 'out/${part}.csv', rows: " + ROWS_IN_PART + "}}]",
            bench.people()),
        List.of(
            bench.duck(
                "DuckDB",
                "COPY (SELECT *, (row_number() OVER () - 1) // %d AS part %s) TO 'out' (FORMAT csv, HEADER, PARTITION_BY part)"
                    .formatted(ROWS_IN_PART, people)),
            bench.duck("DuckDB by a script", "CREATE TABLE t AS " + people + ";" + eachPart),
            // These parts are neither of an exact size nor in the file's order.
            bench.duck(
                "DuckDB roughly",
                "COPY (" + people + ") TO 'out' (FORMAT csv, HEADER, FILE_SIZE_BYTES '25MB')")),
        "split -n " + ROWS_IN_PART + " --prefix out/part people.csv");
  }

  private Job reorder() throws IOException {
    return bench.files(
        bench.flatbed(TYPED + Workbench.TO_FILE, bench.people()),
        List.of(
            bench.duck(
                "DuckDB",
                "COPY (SELECT "
                    + ORDER
                    + " FROM read_csv('people.csv', types = {id: 'BIGINT', balance:"
                    + " 'DECIMAL(12,2)', qty: 'BIGINT', active: 'BOOLEAN', signup: 'DATE',"
                    + " last_seen: 'TIMESTAMP'})) TO 'out/a.csv'")),
        "put '$active = $active == \"Y\"' then cut -o -f " + ORDER + " people.csv > out/a.csv");
  }

  private Job unpivot() throws IOException {
    Path sales = new SampleData().sales(folder.resolve("sales.csv"), rows / 2);
    String groups =
        IntStream.rangeClosed(1, 5)
            .mapToObj(
                group ->
                    "(Salesperson%d, Sales%d, Units%d) AS '%d'"
                        .formatted(group, group, group, group))
            .collect(joining(", "));
    return bench.files(
        bench.flatbed(
            "steps: [{unpivot: {keep: [Date, Type], key: SEQ, values: [Salesperson, Sales,"
                + " Units]}}]\n"
                + Workbench.TO_FILE,
            sales),
        List.of(
            bench.duck(
                "DuckDB",
                "COPY (UNPIVOT read_csv('sales.csv', all_varchar = true) ON "
                    + groups
                    + " INTO NAME SEQ VALUE Salesperson, Sales, Units) TO 'out/a.csv'")),
        "put -q 'for (i = 1; i <= 5; i += 1) { emit1 {\"Date\": $Date, \"Type\": $Type, \"SEQ\": i,"
            + " \"Salesperson\": $[\"Salesperson\".i], \"Sales\": $[\"Sales\".i], \"Units\":"
            + " $[\"Units\".i]} }' sales.csv > out/a.csv");
  }

  private Job append() throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    Path people = bench.people();
    return new Job(
        () -> bench.recreate(server, "people", PEOPLE),
        List.of(
            Map.entry(
                "Flatbed", bench.flatbed(server.connection() + "sinks: [{table: people}]", people)),
            Map.entry("psql", () -> copy(server, people))),
        () -> server.psql("SELECT count(*), sum(hashtext(people::text)) FROM people").out());
  }

  private Job upsert() throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    Path people = bench.people();
    Job.Step<Timing> halfThere =
        () -> {
          bench.recreate(server, "people", PEOPLE);
          copy(server, people);
          server.psql(
              "DELETE FROM people WHERE id % 2 = 0; ALTER TABLE people ADD PRIMARY KEY (id)");
          return server.psql("VACUUM ANALYZE people");
        };
    return new Job(
        halfThere,
        List.of(
            Map.entry(
                "Flatbed",
                bench.flatbed(
                    server.connection()
                        + "sinks: [{table: {name: people, mode: upsert, key: [id]}}]",
                    people))),
        () -> "");
  }

  private Job threeLevels() throws IOException, InterruptedException {
    Postgres server = bench.postgres().run();
    String sink =
        "sinks: [{table: {name: lists, key: [list], children: [{name: sections, key: [section],"
            + " children: [{name: fields, key: [field]}]}]}}]";
    return new Job(
        () ->
            bench.recreate(
                server,
                "lists, sections, fields",
                "lists (id serial PRIMARY KEY, list text UNIQUE); CREATE TABLE sections (id serial"
                    + " PRIMARY KEY, list_id int REFERENCES lists, section text, UNIQUE (list_id,"
                    + " section)); CREATE TABLE fields (id serial PRIMARY KEY, section_id int"
                    + " REFERENCES sections, field text, UNIQUE (section_id, field))"),
        List.of(
            Map.entry(
                "Flatbed",
                bench.flatbed(
                    server.connection() + sink,
                    new SampleData().checklists(folder.resolve("lists.csv"), rows / 2)))),
        () -> "");
  }

  /** However wide, the file has the same number of cells. */
  private Job wide(int width) throws IOException {
    String columns =
        IntStream.rangeClosed(1, width)
            .mapToObj(column -> "c" + (width - column) + ": integer")
            .collect(joining(", "));
    return bench.alone(
        bench.flatbed(
            "steps: [{map-headers: {columns: {" + columns + "}}}]\n" + Workbench.TO_FILE,
            new SampleData()
                .wide(folder.resolve("wide.csv"), width, rows / width * WIDE_CELLS_PER_ROW)));
  }

  private Job smallFiles() throws IOException {
    SampleData data = new SampleData();
    List<Path> files = new ArrayList<>();
    while (files.size() < rows / 1000) {
      files.add(data.people(folder.resolve("small/" + files.size() + ".csv"), 20));
    }
    return bench.alone(bench.flatbed(TYPED + Workbench.TO_FILE, files.toArray(Path[]::new)));
  }

  private static Timing copy(Postgres server, Path people)
      throws IOException, InterruptedException {
    return server.psql("\\copy people FROM '" + people + "' CSV HEADER");
  }
}
