package io.flatbed.launcher.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The process's streams and environment. Standard error never shows a secret, and neither stream
 * lets a file's content give orders to a terminal.
 */
public final class Terminal {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\u202A-\u202E\u2066-\u2069&&[^\n\t]]");

  private final OutputStream out;
  private final PrintStream rawErr;
  private final PrintStream err;
  private final boolean interactive;
  private final Map<String, String> environment;

  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private volatile UnaryOperator<String> redaction = UnaryOperator.identity();

  /** {@code interactive} says whether standard error is a terminal. */
  public Terminal(
      OutputStream out, OutputStream err, boolean interactive, Map<String, String> environment) {
    this.out = out;
    this.rawErr = new PrintStream(err, true, UTF_8);
    this.err =
        new PrintStream(
            new LineFilter(rawErr, line -> printable(redaction.apply(line))), true, UTF_8);
    this.interactive = interactive;
    this.environment = environment;
  }

  public static Terminal ofProcess() {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    return new Terminal(
        isTerminal("out")
            ? new LineFilter(out, Terminal::printable)
            : new BufferedOutputStream(out),
        new FileOutputStream(FileDescriptor.err),
        isTerminal("err"),
        System.getenv());
  }

  /** The start script says so for each stream; Java itself can tell only of both together. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal(String stream) {
    String told = System.getProperty("flatbed.terminal." + stream);
    return told == null ? System.console() != null : Boolean.parseBoolean(told);
  }

  /** Spells out the control characters of a text. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(control -> "\\\\u%04x".formatted((int) control.group().charAt(0)));
  }

  /** Standard output, for results. */
  public OutputStream out() {
    return out;
  }

  /** Standard error, for everything else. */
  public PrintStream err() {
    return err;
  }

  /** Prints lines of a result. */
  public synchronized void print(String lines) {
    try {
      out.write((lines + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      // A closed pipe must not stop deliveries; their results are in the history.
      warn("cannot write to standard output: " + e.getMessage());
    }
  }

  /** Draws over the last line of standard error, if that is a terminal. */
  public void overwriteLine(String text) {
    if (interactive) {
      rawErr.print("\r" + printable(text));
      rawErr.flush();
    }
  }

  public boolean isInteractive() {
    return interactive;
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** Has each line of standard error passed through what takes out its secrets. */
  public void redactWith(UnaryOperator<String> blanking) {
    redaction = blanking;
  }

  /** Warns once of each thing, however often a long-running process meets it. */
  public void warn(String sentence) {
    if (warned.size() > 1000) {
      warned.clear();
    }
    if (warned.add(sentence)) {
      err.println("warning: " + sentence);
    }
  }
}
