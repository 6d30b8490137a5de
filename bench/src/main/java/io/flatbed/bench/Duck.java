package io.flatbed.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Runs a statement in DuckDB, in a process of its own, timing it without the JVM's start or the
 * driver's.
 */
final class Duck {
  private Duck() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      long start = System.nanoTime();
      ResultSet rows = statement.execute(arguments[0]) ? statement.getResultSet() : null;
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.println(seconds + " " + (rows != null && rows.next() ? rows.getString(1) : ""));
    }
  }

  static Timing run(Path folder, String sql) throws IOException, InterruptedException {
    Timing whole =
        Timing.of(
            folder,
            List.of(
                "java", "-cp", System.getProperty("java.class.path"), Duck.class.getName(), sql));
    String[] printed = whole.out().split(" ", 2);
    return new Timing(
        Double.parseDouble(printed[0]), whole.peakMib(), printed.length > 1 ? printed[1] : "");
  }

  /**
   * The count and a checksum of the rows in a folder of CSV files, whatever their order and
   * quoting.
   */
  static String checksum(Path folder, String files) throws IOException, InterruptedException {
    return run(
            folder,
            "SELECT count(*) || '/' || sum(hash(t)) FROM read_csv('"
                + files
                + "', all_varchar = true, header = true, hive_partitioning = false, delim = ',',"
                + " quote = '\"', escape = '\"') t")
        .out();
  }
}
