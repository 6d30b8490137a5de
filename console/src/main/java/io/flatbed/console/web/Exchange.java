package io.flatbed.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.flatbed.console.access.Sessions;
import io.flatbed.console.access.User;
import io.flatbed.console.view.Frame;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** One request and its answer, whoever is asking. */
record Exchange(Context http, Parts parts) {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  /** From the address; empty if it is not there. */
  String query(String name) {
    return requireNonNullElse(http.queryParam(name), "");
  }

  /** From a form. Jetty refuses one of over 200 kB. */
  String field(String name) {
    return requireNonNullElse(http.req().getParameter(name), "");
  }

  String header(String name) {
    return requireNonNullElse(http.header(name), "");
  }

  int number(String name, int byDefault) {
    String text =
        http.method().equals(HandlerType.GET) || !query(name).isEmpty() ? query(name) : field(name);
    if (!text.matches("\\d{0,9}")) {
      throw new Refusal(HttpStatus.BAD_REQUEST, name + " must be a number; correct the address");
    }
    return text.isEmpty() ? byDefault : Integer.parseInt(text);
  }

  Optional<LocalDate> day(String name) {
    try {
      return Optional.of(query(name)).filter(text -> !text.isEmpty()).map(LocalDate::parse);
    } catch (DateTimeParseException e) {
      throw new Refusal(HttpStatus.BAD_REQUEST, name + " must be a day; write it like 2025-01-31");
    }
  }

  /** The page's own path and query. */
  String address() {
    return http.path() + (http.queryString() == null ? "" : "?" + http.queryString());
  }

  /** The IP address that it comes from. */
  String visitor() {
    return parts
        .site()
        .visitor(
            http.req().getRemoteAddr(), Collections.list(http.req().getHeaders("X-Forwarded-For")));
  }

  boolean isOfAProgram() {
    return http.path().startsWith("/api/") || http.path().equals("/metrics");
  }

  void audit(String user, String action, String feed, String detail) throws IOException {
    parts.audit().add(user, visitor(), action, feed, detail);
  }

  String cookie(String name) {
    return requireNonNullElse(http.cookie(cookieName(name)), "");
  }

  /** An empty value deletes it. */
  void setCookie(String name, String value) {
    // Lax, since a provider sends the browser back from another site.
    http.cookie(
        new Cookie(
            cookieName(name),
            value,
            "/",
            value.isEmpty() ? 0 : -1,
            parts.site().isEncrypted(),
            true,
            null,
            SameSite.LAX));
  }

  Optional<Sessions.Session> session() {
    return parts.sessions().find(cookie("session"));
  }

  void seeOther(String link) {
    http.redirect(link, HttpStatus.SEE_OTHER);
  }

  void json(String text) {
    http.contentType("application/json").result(text.getBytes(UTF_8));
  }

  void show(String template, Record page) {
    Optional<Sessions.Session> session = session();
    Optional<User> user = session.flatMap(found -> parts.accounts().userOf(found.login()));
    Frame frame =
        user.map(
                known ->
                    new Frame(
                        parts.project(),
                        known.name(),
                        session.orElseThrow().proof(),
                        address(),
                        known.operatesAny()))
            .orElse(new Frame("", "", "", address(), false));
    StringOutput html = new StringOutput();
    TEMPLATES.render(template + ".jte", Map.of("frame", frame, "page", page), html);
    http.contentType("text/html; charset=utf-8").result(html.toString().getBytes(UTF_8));
  }

  /**
   * Browsers share a host's cookies among its ports. The prefix keeps a neighbouring name from
   * setting one.
   */
  private String cookieName(String name) {
    return (parts.site().isEncrypted() ? "__Host-" : "")
        + "flatbed-"
        + name
        + "-"
        + http.req().getLocalPort();
  }
}
