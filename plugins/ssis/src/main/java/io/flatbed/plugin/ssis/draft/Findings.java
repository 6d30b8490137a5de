package io.flatbed.plugin.ssis.draft;

import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What became of one package, for its report. */
public final class Findings {
  /** How much of a package was converted. */
  public enum Result {
    COMPLETE,
    PARTIAL,
    REFUSED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Something that is left to do. */
  public record Todo(String kind, String text) {}

  /** One task, component or connection. */
  public final class Item {
    private final String name;
    private final String title;
    private final int depth;
    private final Set<String> fates = new LinkedHashSet<>();

    private Item(String name, String title, int depth) {
      this.name = name;
      this.title = title;
      this.depth = depth;
    }

    public String name() {
      return name;
    }

    public String title() {
      return title;
    }

    public int depth() {
      return depth;
    }

    public String fate() {
      return String.join("; ", fates);
    }

    public void became(String fate) {
      fates.add(fate);
    }

    public void differs(Difference difference) {
      differences.computeIfAbsent(difference, any -> new LinkedHashSet<>()).add(name);
    }

    /** Gives the line for the pipeline's {@code todo}. */
    public String blocked(Obstacle obstacle) {
      fates.add("to do");
      Todo todo = new Todo(obstacle.kind(), name + " (" + title + "): " + obstacle.getMessage());
      left.add(todo);
      return todo.text();
    }

    /** Adds one to the list, right after those that are already in this. */
    public Item part(String name, String title) {
      Item part = new Item(name, title, depth + 1);
      int at = items.lastIndexOf(this) + 1;
      while (at < items.size() && items.get(at).depth > depth) {
        at++;
      }
      items.add(at, part);
      return part;
    }
  }

  private final String name;
  private final String place;
  private final Item whole;
  private final List<Item> items = new ArrayList<>();
  private final Map<Difference, Set<String>> differences = new EnumMap<>(Difference.class);
  private final Set<Todo> left = new LinkedHashSet<>();
  private final List<PipelineDraft> pipelines = new ArrayList<>();
  private boolean refused;

  public Findings(String name, String place) {
    this.name = name;
    this.place = place;
    whole = new Item(name, "Package", -1);
  }

  public void refuse(String why) {
    refused = true;
    left.add(new Todo("A file that cannot be read", why));
  }

  public Result result() {
    return refused ? Result.REFUSED : left.isEmpty() ? Result.COMPLETE : Result.PARTIAL;
  }

  public String name() {
    return name;
  }

  public String place() {
    return place;
  }

  /** The package itself, which is not among {@link #items}. */
  public Item whole() {
    return whole;
  }

  public List<Item> items() {
    return items;
  }

  public Map<Difference, Set<String>> differences() {
    return differences;
  }

  public List<Todo> left() {
    return List.copyOf(left);
  }

  public List<PipelineDraft> pipelines() {
    return pipelines;
  }
}
