package io.flatbed.plugin.sqlserver;

import static java.util.stream.Collectors.toSet;

import com.microsoft.sqlserver.jdbc.SQLServerError;
import com.microsoft.sqlserver.jdbc.SQLServerException;
import io.flatbed.plugin.database.spi.Fault;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whose fault each of SQL Server's errors is. */
final class SqlServerErrors {
  /**
   * What one row's values can cause, in a column or in a check, computed column or trigger that
   * reads it.
   */
  private static final Set<Integer> REFUSALS =
      Stream.of(
              // Conversion, overflow, truncation and division by zero.
              List.of(
                  220, 232, 235, 241, 242, 244, 245, 248, 293, 295, 296, 517, 535, 8114, 8115, 8134,
                  8152, 8169, 2628),
              // Null, rule, constraint, check option, unique, a trigger's ROLLBACK and row
              // security.
              List.of(515, 513, 547, 550, 2601, 2627, 3609, 33_504),
              // A row or an index key that is too long.
              List.of(511, 576, 611, 1946),
              // A length for LEFT, RIGHT or SUBSTRING, and JSON that is malformed or lacks a strict
              // path.
              List.of(536, 537, 13_608, 13_609))
          .flatMap(List::stream)
          .collect(toSet());

  /** An Azure database that is paused, moving or throttled. */
  private static final Set<Integer> WAKING =
      Set.of(10_928, 10_929, 40_197, 40_501, 40_613, 49_918, 49_919, 49_920);

  /** Any exception of .NET code, which is a row's fault only if it objects to a value. */
  private static final int CLR_ERROR = 6522;

  private static final Pattern OF_A_VALUE =
      Pattern.compile("(Format|Argument\\w*|Overflow|HierarchyId)Exception");
  private static final int FIRST_XML_ERROR = 9400;
  private static final int LAST_XML_ERROR = 9499;
  private static final int FIRST_USER_ERROR = 50_000;

  /** The number that Babelfish gives to any error that SQL Server has no number for. */
  private static final int FOREIGN_ERROR = 33_557_097;

  private static final int DEADLOCK_SEVERITY = 13;
  private static final int RESOURCE_SEVERITY = 17;

  private SqlServerErrors() {}

  static Fault fault(SQLException error) {
    int number = error.getErrorCode();
    String message = String.valueOf(error.getMessage());
    if (REFUSALS.contains(number)
        || (number >= FIRST_XML_ERROR && number <= LAST_XML_ERROR)
        || (number == CLR_ERROR && OF_A_VALUE.matcher(message).find())) {
      return Fault.REFUSED;
    }
    if (WAKING.contains(number)) {
      return Fault.BUSY;
    }
    return number >= FIRST_USER_ERROR
            && number != FOREIGN_ERROR
            && !hasServersSeverity(error)
            && !Fault.isRaisedAgain(message)
        ? Fault.RAISED
        : Fault.OTHER;
  }

  /** RAISERROR in a CATCH block loses the number, but usually passes the severity on. */
  private static boolean hasServersSeverity(SQLException error) {
    SQLServerError server =
        error instanceof SQLServerException own ? own.getSQLServerError() : null;
    return server != null
        && (server.getErrorSeverity() == DEADLOCK_SEVERITY
            || server.getErrorSeverity() == RESOURCE_SEVERITY);
  }
}
