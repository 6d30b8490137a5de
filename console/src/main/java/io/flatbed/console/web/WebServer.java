package io.flatbed.console.web;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.base.Throwables;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.console.view.Trouble;
import io.flatbed.engine.ConsoleOptions;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.io.EOFException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** The console on its port. */
public final class WebServer implements AutoCloseable {
  private static final Map<String, String> ASSETS =
      Map.of(
          "console.css", "/io/flatbed/console/console.css",
          "console.js", "/io/flatbed/console/console.js",
          "icon.svg", "/io/flatbed/console/icon.svg",
          "htmx.js", "/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js");

  private final Parts parts;
  private final Javalin javalin;

  /** It answers once this returns. Port 0 is any that is free. */
  public WebServer(Parts parts, int port) {
    this.parts = parts;
    javalin = Javalin.create(config -> configure(config, port));
    try {
      javalin.start();
    } catch (JavalinException e) {
      javalin.stop();
      throw new FailedException(
          "cannot listen on port "
              + port
              + " of "
              + parts.site().host()
              + ": "
              + Throwables.getRootCause(e).getMessage()
              + "; choose another with --port",
          e);
    }
  }

  public int port() {
    return javalin.port();
  }

  @Override
  public void close() {
    javalin.stop();
  }

  private void configure(JavalinConfig config, int port) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    // Compressing a page that has both a secret and a visitor's text would give the secret away.
    config.http.compressionStrategy = CompressionStrategy.NONE;
    Optional<SslContextFactory.Server> tls = parts.site().tls().map(WebServer::keyOf);
    config.jetty.addConnector(
        (server, http) -> {
          http.setSendServerVersion(false);
          // The gate checks the host.
          tls.ifPresent(any -> http.addCustomizer(new SecureRequestCustomizer(false)));
          ServerConnector connector =
              new ServerConnector(server, tls.orElse(null), new HttpConnectionFactory(http));
          connector.setHost(parts.site().host());
          connector.setPort(port);
          return connector;
        });
    config.routes.exception(
        Exception.class, (error, http) -> explain(error, new Exchange(http, parts)));
    config.routes.exception(
        HttpResponseException.class,
        (error, http) -> explain(Refusal.noSuch("page"), new Exchange(http, parts)));
    Gate gate = new Gate(parts, config.routes);
    gate.screenAll();
    gate.open(HandlerType.GET, "/health", exchange -> exchange.json("{\"status\":\"up\"}"));
    ASSETS.forEach(
        (name, resource) ->
            gate.open(
                HandlerType.GET, "/assets/" + name, exchange -> serve(resource, exchange.http())));
    new LoginPages(parts).addTo(gate);
    new FeedPages(parts).addTo(gate);
    new DeliveryPages(parts).addTo(gate);
    new DraftPages(parts).addTo(gate);
    new Api(parts).addTo(gate);
    gate.api(HandlerType.GET, "/metrics", new Metrics(parts)::show);
  }

  private static void serve(String resource, Context http) {
    http.header("Cache-Control", "max-age=300")
        .contentType(MimeTypes.DEFAULTS.getMimeByExtension(resource))
        .result(requireNonNull(WebServer.class.getResourceAsStream(resource)));
  }

  private void explain(Exception error, Exchange exchange) {
    Trouble trouble =
        error instanceof Refusal refusal
            ? new Trouble(refusal.status.getCode(), String.valueOf(refusal.getMessage()))
            : error instanceof HttpException || error instanceof EOFException
                ? new Trouble(
                    HttpStatus.BAD_REQUEST.getCode(),
                    "the request was cut off, too large or not well formed, so nothing was done")
                : new Trouble(
                    (error instanceof PipelineException
                            ? HttpStatus.CONFLICT
                            : HttpStatus.SERVICE_UNAVAILABLE)
                        .getCode(),
                    parts.background().explain(error));
    exchange.http().status(trouble.status()).res().setHeader("Content-Disposition", null);
    if (exchange.isOfAProgram()
        || !exchange.header("X-Proof").isEmpty()
        || trouble.status() == HttpStatus.MISDIRECTED_REQUEST.getCode()) {
      exchange.json(JsonNodeFactory.instance.objectNode().put("error", trouble.words()).toString());
    } else {
      exchange.show("trouble", trouble);
    }
  }

  private static SslContextFactory.Server keyOf(ConsoleOptions.Tls tls) {
    SslContextFactory.Server factory = new SslContextFactory.Server();
    try {
      KeyStore store =
          KeyStore.getInstance(tls.keystore().toFile(), tls.password().reveal().toCharArray());
      if (!store.aliases().hasMoreElements()) {
        throw new KeyStoreException("it is empty");
      }
      factory.setKeyStore(store);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new PipelineException(
          "console.tls: cannot open "
              + tls.keystore()
              + " ("
              + e.getMessage()
              + "); give a PKCS #12 file, and its password");
    }
    factory.setKeyManagerPassword(tls.password().reveal());
    return factory;
  }
}
