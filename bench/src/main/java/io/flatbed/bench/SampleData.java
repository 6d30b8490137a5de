package io.flatbed.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Seeded, made-up files: accents, about 5% quoted fields, and some line breaks. */
final class SampleData {
  static final String PEOPLE_HEADER =
      "id,first_name,last_name,email,city,country,signup,last_seen,balance,qty,active,note";

  private static final List<String> NAMES =
      List.of(
          "Zoë", "Oak", "Elm", "Søren", "Amélie", "Birch", "Cedar", "Maple", "Rowan", "Hazel",
          "Ash", "Linden");
  private static final List<String> CITIES =
      List.of(
          "Leeds",
          "Malmö",
          "York",
          "Hull",
          "São Paulo",
          "Ely",
          "Bergen",
          "Porto",
          "Ghent",
          "\"Washington, D.C.\"");

  private final Random random = new Random(20240131);

  Path people(Path file, int rows) throws IOException {
    return write(
        file,
        PEOPLE_HEADER,
        rows,
        id ->
            String.join(
                ",",
                Integer.toString(id),
                pick(NAMES),
                pick(NAMES) + "son",
                "user" + id + "@example.com",
                pick(CITIES),
                pick(List.of("SE", "GB", "BR", "NO")),
                date(),
                date()
                    + " "
                    + DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalTime.ofSecondOfDay(random.nextInt(86_400))),
                amount(),
                Integer.toString(random.nextInt(500)),
                random.nextBoolean() ? "Y" : "N",
                note()));
  }

  /** Nine columns, and about 100 bytes a row. */
  Path accounts(Path file, int rows) throws IOException {
    return write(
        file,
        "id,name,email,city,opened,q1,q2,q3,q4",
        rows,
        id ->
            String.join(
                ",",
                Integer.toString(id),
                pick(NAMES) + " " + pick(NAMES) + "son",
                "account" + id + "@example.com",
                pick(CITIES),
                date(),
                amount(),
                amount(),
                amount(),
                amount()));
  }

  /** Five columns. Each number below the count of rows is the id of one, in no order. */
  Path orders(Path file, int rows) throws IOException {
    int[] ids = IntStream.range(0, rows).toArray();
    return write(
        file,
        "id,customer,day,qty,amount",
        rows,
        row -> {
          int other = row + random.nextInt(rows - row);
          int id = ids[other];
          ids[other] = ids[row];
          return String.join(
              ",",
              Integer.toString(id),
              pick(NAMES) + " " + pick(NAMES) + "son",
              date(),
              Integer.toString(random.nextInt(500)),
              amount());
        });
  }

  Path sales(Path file, int rows) throws IOException {
    String header =
        IntStream.rangeClosed(1, 5)
            .mapToObj(group -> ",Salesperson%d,Sales%d,Units%d".formatted(group, group, group))
            .collect(joining("", "Date,Type", ""));
    return write(
        file,
        header,
        rows,
        id ->
            date()
                + ","
                + pick(List.of("Software", "Hardware", "Services", "\"Books, used\""))
                + IntStream.range(0, 5)
                    .mapToObj(
                        group -> "," + pick(NAMES) + "," + amount() + "," + random.nextInt(100))
                    .collect(joining()));
  }

  Path wide(Path file, int columns, int rows) throws IOException {
    return write(
        file,
        IntStream.range(0, columns).mapToObj(column -> "c" + column).collect(joining(",")),
        rows,
        id -> random.ints(columns, 0, 10_000).mapToObj(Integer::toString).collect(joining(",")));
  }

  Path checklists(Path file, int rows) throws IOException {
    return write(
        file,
        "list,section,field",
        rows,
        id -> "List " + id / 200 + ",Section " + id / 20 % 10 + ",Field " + id % 20);
  }

  /** Each number below the count of rows is the sku of one, in no order. */
  Path prices(Path file, int rows) throws IOException {
    long prime = 2_147_483_647;
    return write(file, "sku,price", rows, id -> id * prime % rows + "," + amount());
  }

  private String note() {
    int chance = random.nextInt(100);
    if (chance < 4) {
      return chance == 0 ? "\"first line\nsecond line\"" : "\"asked for \"\"express\"\"\"";
    }
    return chance < 50
        ? "\"call back, after " + random.nextInt(24) + "\""
        : chance < 90 ? "regular customer" : "";
  }

  private String date() {
    return LocalDate.ofEpochDay(15_000 + random.nextInt(5_000)).toString();
  }

  private String amount() {
    return BigDecimal.valueOf(random.nextInt(1_000_000), 2).toPlainString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Path write(Path file, String header, int rows, IntFunction<String> row)
      throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(header + "\n");
      for (int id = 0; id < rows; id++) {
        out.write(row.apply(id) + "\n");
      }
    }
    return file;
  }
}
