package io.flatbed.console.web;

import com.google.common.base.Ascii;
import io.flatbed.console.access.Accounts;
import io.flatbed.console.access.Credentials;
import io.flatbed.console.access.Login;
import io.flatbed.console.access.OpenId;
import io.flatbed.console.access.Right;
import io.flatbed.console.access.Throttle;
import io.flatbed.console.access.User;
import io.flatbed.console.view.AuditView;
import io.flatbed.console.view.LoginView;
import io.flatbed.console.view.Words;
import io.flatbed.engine.ConsoleOptions;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** Logging in and out, and the audit log. */
final class LoginPages {
  private static final String CALLBACK = "/login/callback";
  private static final int AUDIT_LINES = 200;

  private final Parts parts;
  private final OpenId provider = new OpenId();

  /** A short wait for a name, so that a stranger cannot lock its owner out for long. */
  private final Throttle byName = new Throttle(5, Duration.ofMinutes(1), InstantSource.system());

  private final Throttle byAddress =
      new Throttle(20, Duration.ofMinutes(15), InstantSource.system());

  /** Hashing is slow by design, and must leave the deliveries a core. */
  private final Semaphore hashing = new Semaphore(1, true);

  LoginPages(Parts parts) {
    this.parts = parts;
  }

  void addTo(Gate gate) {
    gate.open(HandlerType.GET, "/login", this::showOrFollowLink);
    gate.open(HandlerType.POST, "/login", this::byPassword);
    gate.open(HandlerType.POST, "/login/link", this::printLink);
    gate.open(HandlerType.GET, "/login/provider", this::leaveForProvider);
    gate.open(HandlerType.GET, CALLBACK, this::returnFromProvider);
    gate.action("/logout", this::logOut);
    gate.page("/audit", this::showAudit);
  }

  private void showOrFollowLink(Exchange exchange) throws IOException {
    if (exchange.query("token").isEmpty()) {
      show(exchange, HttpStatus.OK, "");
    } else if (parts.accounts().takesLink() && parts.link().use(exchange.query("token"))) {
      admit(exchange, new Login.ByLink(), "/");
    } else {
      show(exchange, HttpStatus.UNAUTHORIZED, "That link has been used, or is too old.");
    }
  }

  private void printLink(Exchange exchange) {
    if (!parts.accounts().takesLink()) {
      throw Refusal.noSuch("page");
    }
    parts.link().print();
    show(exchange, HttpStatus.OK, "A link has been printed where flatbed serve runs.");
  }

  private void byPassword(Exchange exchange) throws IOException, InterruptedException {
    String name = Ascii.toLowerCase(Ascii.truncate(exchange.field("name").strip(), 200, ""));
    Optional<Duration> wait = byAddress.attempt(exchange.visitor()).or(() -> byName.attempt(name));
    if (wait.isPresent()) {
      long seconds = wait.get().toSeconds() + 1;
      exchange.http().header("Retry-After", Long.toString(seconds));
      show(
          exchange,
          HttpStatus.TOO_MANY_REQUESTS,
          "There have been too many wrong tries. Wait " + Words.count(seconds, "second") + ".");
      return;
    }
    Optional<Login> login;
    hashing.acquire();
    try {
      login = parts.accounts().byPassword(name, exchange.field("password"));
    } finally {
      hashing.release();
    }
    if (login.isEmpty()) {
      // A name that is nobody's may be a password in the wrong field.
      exchange.audit(parts.accounts().known(name).orElse(""), "failed to log in", "", "");
      show(exchange, HttpStatus.UNAUTHORIZED, "The name or the password is wrong.");
      return;
    }
    byAddress.wasRight(exchange.visitor());
    byName.wasRight(name);
    admit(exchange, login.get(), next(exchange));
  }

  private void leaveForProvider(Exchange exchange) {
    OpenId.Begun begun =
        provider.begin(
            oidc(),
            URI.create(parts.site().address(exchange.http().req().getLocalPort()) + CALLBACK),
            next(exchange));
    exchange.setCookie("state", begun.state());
    exchange.seeOther(begun.address().toString());
  }

  /** The cookie shows that this is the browser that left. */
  private void returnFromProvider(Exchange exchange) throws IOException {
    String state = exchange.query("state");
    Optional<OpenId.Finished> finished =
        Credentials.areSame(state, exchange.cookie("state"))
            ? provider.finish(oidc(), state, exchange.query("code"))
            : Optional.empty();
    exchange.setCookie("state", "");
    if (finished.isEmpty()) {
      show(
          exchange,
          HttpStatus.UNAUTHORIZED,
          "That login was refused, not begun here, or took too long. Try again.");
    } else if (parts.accounts().userOf(finished.get().login()).isEmpty()) {
      exchange.audit(finished.get().login().name(), "failed to log in", "", "has no rights");
      show(
          exchange,
          HttpStatus.FORBIDDEN,
          finished.get().login().name() + " has no rights here. Ask whoever runs this console.");
    } else {
      admit(exchange, finished.get().login(), finished.get().next());
    }
  }

  private void admit(Exchange exchange, Login login, String next) throws IOException {
    exchange.audit(parts.accounts().userOf(login).orElseThrow().name(), "logged in", "", "");
    parts.sessions().end(exchange.cookie("session"));
    exchange.setCookie("session", parts.sessions().begin(login));
    exchange.seeOther(next);
  }

  private void logOut(Visit visit) throws IOException {
    parts.sessions().end(visit.exchange().cookie("session"));
    visit.exchange().setCookie("session", "");
    visit.audit("logged out", "", "");
    visit.exchange().seeOther("/login");
  }

  private void showAudit(Visit visit) throws IOException {
    User user = visit.user();
    if (!user.operatesAny()) {
      visit.audit("refused", "", "/audit");
      throw new Refusal(HttpStatus.FORBIDDEN, "the audit log is for operators");
    }
    visit
        .exchange()
        .show(
            "audit",
            new AuditView(
                parts
                    .audit()
                    .latest(
                        entry -> user.operatesAll() || user.may(Right.OPERATE, entry.feed()),
                        AUDIT_LINES)));
  }

  private void show(Exchange exchange, HttpStatus status, String remark) {
    Accounts accounts = parts.accounts();
    exchange.http().status(status);
    exchange.show(
        "login",
        new LoginView(
            accounts.takesPasswords(),
            accounts.options().oidc() != null,
            accounts.takesLink(),
            next(exchange),
            remark));
  }

  private ConsoleOptions.Oidc oidc() {
    return Optional.ofNullable(parts.accounts().options().oidc())
        .orElseThrow(() -> Refusal.noSuch("page"));
  }

  /** It never leads to another site. */
  private static String next(Exchange exchange) {
    String next = exchange.query("next");
    return next.matches("/[a-z]+(/[a-z]+)?(\\?[\\w%&=.*+~-]*)?") ? next : "/";
  }
}
