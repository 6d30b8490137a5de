package io.flatbed.launcher.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;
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

  /** What a word can be shown in. */
  public enum Colour {
    RED(31),
    GREEN(32),
    YELLOW(33),
    FAINT(2);

    private final int code;

    Colour(int code) {
      this.code = code;
    }
  }

  private final OutputStream out;

  /** Standard output past its filter, if it is a terminal that wants colour. */
  private Optional<OutputStream> colourful = Optional.empty();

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
    Terminal terminal =
        new Terminal(
            isTerminal("out")
                ? new LineFilter(out, Terminal::printable)
                : new BufferedOutputStream(out),
            new FileOutputStream(FileDescriptor.err),
            isTerminal("err"),
            System.getenv());
    boolean wantsColour =
        System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(System.getenv("TERM"));
    terminal.colourful = Optional.of(out).filter(any -> wantsColour && isTerminal("out"));
    return terminal;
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

  /** Prints a line whose first word has a colour, where that can be seen. */
  public void print(Colour colour, String word, String rest) {
    colourful.ifPresentOrElse(
        raw ->
            print(
                raw,
                "\u001b[" + colour.code + "m" + printable(word) + "\u001b[0m" + printable(rest)),
        () -> print(word + rest));
  }

  /** Prints lines of a result. */
  public void print(String lines) {
    print(out, lines);
  }

  private synchronized void print(OutputStream stream, String lines) {
    try {
      stream.write((lines + "\n").getBytes(UTF_8));
      stream.flush();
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
