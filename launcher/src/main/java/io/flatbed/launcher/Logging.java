package io.flatbed.launcher;

/** Sets SLF4J's simple logger up, before anything logs. */
final class Logging {
  private static final String SETTING = "org.slf4j.simpleLogger.";

  private Logging() {}

  static void configure(boolean debug) {
    // Searching for the provider would open every jar.
    System.setProperty("slf4j.provider", "org.slf4j.simple.SimpleServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");

    set("log.io.flatbed", debug ? "debug" : "warn");
    set("defaultLogLevel", debug ? "info" : "warn");
    if (!debug) {
      // These log, with stack traces, what the engine reports in an operator's words.
      set("log.org.pf4j", "off");
      set("log.com.zaxxer", "off");
      set("log.org.apache.sshd", "off");
      set("log.software.amazon", "off");
      set("log.com.azure", "off");
      set("log.reactor", "off");
      set("log.io.javalin", "off");
      set("log.org.eclipse.jetty", "off");
      set("log.org.pgpainless", "off");
      System.setProperty("java.util.logging.config.class", Silent.class.getName());
    }
  }

  private static void set(String key, String value) {
    System.getProperties().putIfAbsent(SETTING + key, value);
  }

  /** Configures {@code java.util.logging}, through which the drivers log, with no handler. */
  public static final class Silent {}
}
