package io.flatbed.plugin.database.spi;

import io.flatbed.api.Option;
import io.flatbed.api.option.Secret;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database among a pipeline's {@code connections}. */
public record Database(
    @Option(
            value = "The JDBC URL. Without one, the embedded database in the pipeline's folder.",
            form = Option.Form.SHORTHAND)
        @Nullable Secret url,
    @Option("The login.") @Nullable String user,
    @Option("The password; write ${env:NAME} to keep it out of the file.")
        @Nullable Secret password,
    @Option(value = "The longest wait for the server to answer a statement.", byDefault = "1h")
        Duration timeout,
    @Option(value = "The longest wait for a lock that someone else holds.", byDefault = "1m")
        Duration lockTimeout) {

  /** The longest wait for a server to let us in. */
  public static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(30);

  /** What to add to the message of an error that comes of sharing a server's session. */
  public static final String POOLER_HINT =
      "; a pooler such as PgBouncer must be in session mode, not transaction mode, or else connect"
          + " to the server itself";

  private static final Pattern SCHEME = Pattern.compile("jdbc:(\\w+):");

  public Database {
    if (url != null && !SCHEME.matcher(url.reveal()).lookingAt()) {
      throw new IllegalArgumentException(
          "url must be a JDBC URL, such as jdbc:sqlserver://host;databaseName=name");
    }
    if (url == null && (user != null || password != null)) {
      throw new IllegalArgumentException("has a login but no url");
    }
    for (Duration wait : List.of(timeout, lockTimeout)) {
      if (wait.toSeconds() < 1 || wait.toDays() > 20) {
        throw new IllegalArgumentException("a timeout must be between 1s and 20d");
      }
    }
  }

  /** The name of the {@link Dialect}: the word after {@code jdbc:}. */
  public String dialect() {
    Matcher scheme = SCHEME.matcher(url == null ? "" : url.reveal());
    return scheme.lookingAt() ? scheme.group(1) : "h2";
  }
}
