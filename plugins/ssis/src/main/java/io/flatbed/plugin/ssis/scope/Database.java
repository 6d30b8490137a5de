package io.flatbed.plugin.ssis.scope;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A connection to SQL Server.
 *
 * @param connection its name in the project
 * @param name the database's own
 */
public record Database(String connection, String name) {
  /** Adds the connection to the project, with its password left to the environment. */
  public static Database of(ConnectionManager manager, Scope scope) {
    Settings settings = manager.settings();
    Template whole = scope.text(settings, "ConnectionString");
    if (whole.parts().size() == 1
        && whole.placeholders().stream().anyMatch(name -> name.startsWith("env:"))) {
      return added(manager, Options.of("url", Naming.secret(manager.name() + "_url")), "", scope);
    }
    ConnectionString given = ConnectionString.parse(whole);
    String provider =
        manager.type().equals("OLEDB") ? given.get("provider").toString() : manager.type();
    if (!provider.matches("(?is)SQLNCLI.*|SQLOLEDB.*|MSOLEDBSQL.*|ADO\\.NET:.*SqlClient.*")) {
      throw new Obstacle(
          "Another database than SQL Server",
          "the connection "
              + manager.name()
              + " is not to SQL Server; define it in connections.yaml, and name it here");
    }
    String server =
        part(settings, "ServerName", given.get("data source", "server"), scope)
            .replaceFirst("(?i)^(tcp|np|lpc):", "");
    String database =
        part(settings, "InitialCatalog", given.get("initial catalog", "database"), scope);
    String user = part(settings, "UserName", given.get("user id", "uid"), scope);
    boolean integrated =
        given
                .get("integrated security", "trusted_connection")
                .toString()
                .matches("(?i)sspi|true|yes")
            || user.isEmpty();
    Matcher address =
        Pattern.compile("([\\w.-]+|\\(local\\))?(?:\\\\([\\w$#-]+))?(?:\\s*,\\s*(\\d+))?")
            .matcher(server);
    String url =
        (address.matches()
                ? requireNonNullElse(address.group(1), ".")
                        .replaceFirst("^(\\.|\\(local\\))$", "localhost")
                    + (address.group(3) != null
                        ? ":" + address.group(3)
                        : address.group(2) != null ? ";instanceName=" + address.group(2) : "")
                : ";serverName=" + quoted(server))
            + (database.isEmpty() ? "" : ";databaseName=" + quoted(database))
            + (integrated ? ";integratedSecurity=true" : "");
    return added(
        manager,
        Options.of("url", "jdbc:sqlserver://" + url)
            .withIf(!integrated, "user", user)
            .withIf(!integrated, "password", Naming.secret(manager.name() + "_password")),
        database,
        scope);
  }

  private static Database added(
      ConnectionManager manager, Options options, String database, Scope scope) {
    if (!scope.project().trial) {
      scope.differs(Difference.ENCRYPTION);
    }
    return new Database(scope.project().connection(manager.name(), options), database);
  }

  private static String part(Settings settings, String property, Template inString, Scope scope) {
    return Scope.constant(
        settings.expressions().containsKey(property) ? scope.text(settings, property) : inString,
        "connection");
  }

  private static String quoted(String value) {
    return value.matches("[\\w.-]+") ? value : "{" + value.replace("}", "}}") + "}";
  }
}
