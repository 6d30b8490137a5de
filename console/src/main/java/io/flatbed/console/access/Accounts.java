package io.flatbed.console.access;

import com.google.common.base.Ascii;
import io.flatbed.api.option.Secret;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.ConsoleOptions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The users and groups of {@code flatbed.yaml}, as it is now. */
public final class Accounts {
  private final Supplier<ConsoleOptions> current;
  private final Consumer<String> warnings;
  private final boolean beganWithNone;
  private volatile ConsoleOptions lastGood;

  public Accounts(Supplier<ConsoleOptions> current, Consumer<String> warnings) {
    this.current = current;
    this.warnings = warnings;
    lastGood = current.get();
    beganWithNone = !hasPeople(lastGood);
  }

  public ConsoleOptions options() {
    try {
      lastGood = current.get();
    } catch (PipelineException e) {
      warnings.accept(e.getMessage() + "\nThe console goes on with its users as they were.");
    }
    return lastGood;
  }

  /** Whether the printed link is the way in. Taking the last user away does not open it. */
  public boolean takesLink() {
    return beganWithNone && !hasPeople(options());
  }

  public boolean takesPasswords() {
    return hasPasswords(options());
  }

  /** The name as it is written there, if it is anyone's. */
  public Optional<String> known(String name) {
    return entry(name).map(Map.Entry::getKey);
  }

  public Optional<Login> byPassword(String name, String password) {
    Optional<Map.Entry<String, ConsoleOptions.User>> user = entry(name);
    Optional<Secret> hash = user.map(found -> found.getValue().password());
    return Credentials.isPassword(password, hash)
        ? Optional.of(new Login.ByPassword(user.orElseThrow().getKey(), hash.orElseThrow()))
        : Optional.empty();
  }

  public Optional<User> byToken(String token) {
    String hash = Credentials.hashOfToken(token);
    return options().users().entrySet().stream()
        .filter(
            user ->
                user.getValue().token() != null
                    && Credentials.areSame(user.getValue().token().reveal(), hash))
        .findFirst()
        .map(Accounts::userOf);
  }

  /** Nobody, once their password has been changed or their rights taken away. */
  public Optional<User> userOf(Login login) {
    if (login instanceof Login.ByPassword local) {
      return entry(local.name())
          .filter(user -> local.hash().equals(user.getValue().password()))
          .map(Accounts::userOf);
    } else if (login instanceof Login.ByProvider outside) {
      return options().oidc() == null ? Optional.empty() : fromProvider(outside);
    }
    return takesLink() ? Optional.of(User.OWNER) : Optional.empty();
  }

  /** A provider cannot vouch for someone who has a password or a token here. */
  private Optional<User> fromProvider(Login.ByProvider login) {
    Optional<ConsoleOptions.User> own = entry(login.name()).map(Map.Entry::getValue);
    Map<String, ConsoleOptions.Rights> groups = options().groups();
    List<ConsoleOptions.Rights> rights =
        Stream.concat(
                own.map(ConsoleOptions.User::rights).stream(),
                login.groups().stream().map(groups::get).filter(Objects::nonNull))
            .toList();
    return rights.isEmpty()
            || own.filter(user -> user.password() != null || user.token() != null).isPresent()
        ? Optional.empty()
        : Optional.of(new User(known(login.name()).orElse(login.name()), rights));
  }

  private Optional<Map.Entry<String, ConsoleOptions.User>> entry(String name) {
    return options().users().entrySet().stream()
        .filter(user -> Ascii.equalsIgnoreCase(user.getKey(), name.strip()))
        .findFirst();
  }

  private static User userOf(Map.Entry<String, ConsoleOptions.User> entry) {
    return new User(entry.getKey(), List.of(entry.getValue().rights()));
  }

  private static boolean hasPeople(ConsoleOptions options) {
    return options.oidc() != null || hasPasswords(options);
  }

  private static boolean hasPasswords(ConsoleOptions options) {
    return options.users().values().stream().anyMatch(user -> user.password() != null);
  }
}
