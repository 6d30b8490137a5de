package io.flatbed.core.config;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pipeline's {@code files}: which files are deliveries, and where they go afterwards. */
public record FilesOptions(
    @Option(
            value = "The files to load, as a glob that ignores letter case.",
            form = Option.Form.SHORTHAND)
        @Nullable String path,
    @Option("Names that fit path but are passed over, with * and ?.") List<EntryGlob> except,
    @Option("Where a loaded or duplicate file moves. Without it, the file stays.")
        @Nullable Template archive,
    @Option("Whether the archive gets a copy, and the file stays where it is.") boolean archiveCopy,
    @Option("Where a rejected file moves. Without it, the file stays.")
        @Nullable Template quarantine,
    @Option(value = "How long a matched file must be unchanged.", byDefault = "5s") Duration settle,
    @Option("A marker beside the file, without which the file is passed over.")
        @Nullable Template ready,
    @Option(value = "How often watch looks for files.", byDefault = "1s") Duration poll,
    @Option(value = "The order in which files load.", byDefault = "modified") Order order,
    @Option("A pattern for the name; its named groups become ${file.GROUP}.")
        @Nullable NamePattern match,
    @Option(
            "The groups of match whose values make the same content another delivery. By default,"
                + " those that the steps and sinks use.")
        @Nullable List<String> identity,
    @Option("Whether all the files that are due are one delivery.") boolean together,
    @Option("Entries of an archive that are not to be read.") List<EntryGlob> ignore,
    @Option(value = "Fewer new files than this is a failure.", byDefault = "0") int expect,
    @Option(
            "Fewer records reject a delivery: by default 0, or 1 for a sink that replaces or has"
                + " missing.")
        @Nullable Long minRows,
    @Option(value = "What to do with content that was appended before.", byDefault = "skip")
        Duplicates duplicates,
    @Option(
            "How long archived files, reject files and the history are kept. By default it is for"
                + " ever.")
        @Nullable Duration retain) {

  /** The placeholders that every file's name gives. */
  public static final Set<String> PARTS_OF_A_NAME = Set.of("file.name", "file.stem", "file.ext");

  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?is)(.+?)\\.([^.]+(?:\\.gz|\\.bz2)?(?:\\.pgp|\\.gpg|(?<=\\.(?:csv|tsv|txt|dat|xlsx|gz|zip))\\.asc)?)");

  public FilesOptions {
    List<String> parts = new ArrayList<>(List.of("name", "stem", "ext"));
    parts.addAll(match == null ? Set.of() : match.groupNames());
    for (String group : requireNonNullElse(identity, List.<String>of())) {
      if (!parts.contains(group)) {
        throw new IllegalArgumentException(
            "identity names "
                + group
                + ", which is no group of match; "
                + Spelling.hint(group, parts));
      }
    }
  }

  /** Whether {@link #except} has a name. */
  public boolean excepts(String name) {
    return except.stream().anyMatch(glob -> glob.matches(name));
  }

  /** The <code>${file...}</code> placeholders of a file's name, if it fits {@link #match}. */
  public Optional<Map<String, String>> valuesOf(String name) {
    Optional<Map<String, String>> groups =
        match == null ? Optional.of(Map.of()) : match.groups(name);
    if (groups.isEmpty()) {
      return groups;
    }
    Map<String, String> values = new TreeMap<>(partsOf(name));
    groups.get().forEach((group, value) -> values.put("file." + group, value));
    return Optional.of(values);
  }

  /** The values of {@link #PARTS_OF_A_NAME}. */
  public static Map<String, String> partsOf(String name) {
    Matcher split = EXTENSION.matcher(name);
    boolean hasExtension = split.matches();
    return Map.of(
        "file.name",
        name,
        "file.stem",
        hasExtension ? split.group(1) : name,
        "file.ext",
        hasExtension ? split.group(2) : "");
  }

  /** The glob up to its first wildcard. */
  public @Nullable Template inbox() {
    return path == null
        ? null
        : new Template(List.of(new Template.Literal(path.replaceFirst("(?s)[*?\\[{].*", ""))));
  }

  /** Whether a placeholder is a group of {@link #match}. */
  public boolean isGroup(String placeholder) {
    return match != null
        && placeholder.startsWith("file.")
        && match.groupNames().contains(placeholder.substring("file.".length()));
  }

  /** Whether a file that has loaded leaves the inbox. */
  public boolean movesFiles() {
    return archive != null && !archiveCopy;
  }

  /** Oldest first and then by name, or by name alone. */
  public enum Order {
    MODIFIED,
    NAME
  }

  /** Whether the ledger is asked about a file's content. */
  public enum Duplicates {
    SKIP,
    LOAD
  }
}
