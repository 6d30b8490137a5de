package io.flatbed.console.web;

import io.flatbed.console.access.Credentials;
import io.flatbed.console.access.Sessions;
import io.flatbed.console.access.Site;
import io.flatbed.console.access.User;
import io.flatbed.console.view.Links;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * Lets requests through to their handlers. Each route is added by the method for those who may use
 * it.
 */
record Gate(Parts parts, RoutesConfig routes) {
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src"
                  + " 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cross-Origin-Opener-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Cache-Control", "no-store");

  private static final String BEARER = "Bearer ";

  interface Handler<T> {
    void handle(T request) throws IOException, InterruptedException;
  }

  /** Has each request screened, before any route. */
  void screenAll() {
    routes.before(http -> screen(new Exchange(http, parts)));
  }

  /** For anyone at all. */
  void open(HandlerType method, String path, Handler<Exchange> handler) {
    routes.addHttpHandler(method, path, http -> handler.handle(new Exchange(http, parts)));
  }

  /** For someone who has logged in. It must change nothing. */
  void page(String path, Handler<Visit> handler) {
    open(
        HandlerType.GET,
        path,
        exchange -> {
          Optional<User> user = userOf(exchange);
          if (user.isPresent()) {
            handler.handle(new Visit(exchange, user.get()));
            return;
          }
          String login =
              Links.to("/login", "next", exchange.address().equals("/") ? "" : exchange.address());
          if (exchange.header("HX-Request").isEmpty()) {
            exchange.seeOther(login);
          } else {
            exchange.http().status(HttpStatus.UNAUTHORIZED).header("HX-Redirect", login);
          }
        });
  }

  /** For someone who has logged in, and asks from one of the console's own pages. */
  void action(String path, Handler<Visit> handler) {
    open(
        HandlerType.POST,
        path,
        exchange -> {
          User user =
              userOf(exchange)
                  .orElseThrow(
                      () ->
                          new Refusal(
                              HttpStatus.UNAUTHORIZED,
                              "you are not logged in, so nothing was done; log in again"));
          String proof =
              exchange.header("X-Proof").isEmpty()
                  ? exchange.field("proof")
                  : exchange.header("X-Proof");
          if (!Credentials.areSame(
              proof,
              exchange.session().map(Sessions.Session::proof).orElseGet(Credentials::newToken))) {
            exchange.audit(user.name(), "refused as forged", "", path);
            throw forged();
          }
          handler.handle(new Visit(exchange, user));
        });
  }

  /** For a program with a token. A cookie does not do, so no other site can have a browser ask. */
  void api(HandlerType method, String path, Handler<Visit> handler) {
    open(
        method,
        path,
        exchange -> {
          String header = exchange.header("Authorization");
          Optional<User> user =
              header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                  ? parts.accounts().byToken(header.substring(BEARER.length()).strip())
                  : Optional.empty();
          if (user.isEmpty()) {
            exchange.http().header("WWW-Authenticate", "Bearer");
            throw new Refusal(
                HttpStatus.UNAUTHORIZED,
                "this takes the header Authorization: Bearer TOKEN, with the token of one of"
                    + " console.users");
          }
          handler.handle(new Visit(exchange, user.get()));
        });
  }

  private void screen(Exchange exchange) {
    Context http = exchange.http();
    Site site = parts.site();
    HEADERS.forEach(http::header);
    if (site.isEncrypted()) {
      http.header("Strict-Transport-Security", "max-age=31536000");
    }
    if (!site.isOwnHost(exchange.header("Host"), http.req().getLocalAddr())) {
      throw new Refusal(
          HttpStatus.MISDIRECTED_REQUEST,
          "this console is not known by that name; if it should be, give its address as"
              + " console.url");
    } else if (!site.takes(http.req().getRemoteAddr()) && !http.path().equals("/health")) {
      throw new Refusal(HttpStatus.FORBIDDEN, "this console takes requests only through its proxy");
    } else if (!http.method().equals(HandlerType.GET) && isFromElsewhere(exchange)) {
      throw forged();
    }
  }

  private boolean isFromElsewhere(Exchange exchange) {
    String origin = exchange.header("Origin");
    return exchange.header("Sec-Fetch-Site").endsWith("-site")
        || !(origin.isEmpty() || parts.site().isOwnOrigin(origin, exchange.header("Host")));
  }

  private Optional<User> userOf(Exchange exchange) {
    return exchange.session().flatMap(session -> parts.accounts().userOf(session.login()));
  }

  private static Refusal forged() {
    return new Refusal(
        HttpStatus.FORBIDDEN,
        "this request did not come from a current page of this console, so nothing was done; reload"
            + " the page");
  }
}
