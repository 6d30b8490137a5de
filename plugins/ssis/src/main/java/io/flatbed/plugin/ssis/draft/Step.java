package io.flatbed.plugin.ssis.draft;

/** A source, step, sink or notifier. */
public record Step(String name, Options options) {
  /** Stands among the steps where a component was not converted, and is written as a comment. */
  public static final String GAP = "todo";

  public static Step filter(String condition) {
    return new Step("filter", Options.of("keep", condition));
  }

  public boolean is(String other) {
    return name.equals(other);
  }

  /** That of a filter. */
  public String condition() {
    return String.valueOf(options.entries().get("keep"));
  }
}
