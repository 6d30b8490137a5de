package io.flatbed.plugin.ssis.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.PipelineException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the packages in files, folders and project archives, each with its project's files. */
public final class PackageFinder {
  private static final int MOST_ENTRIES = 10_000;

  /** Visual Studio builds into these, so they hold copies. */
  private static final Set<String> BUILD_FOLDERS = Set.of("bin", "obj");

  /** Opens one file of a project. */
  private interface Opener {
    InputStream open() throws IOException;
  }

  private final Path home;
  private final Set<Path> seen = new HashSet<>();
  private final List<PackageFile> found = new ArrayList<>();

  private PackageFinder(Path home) {
    this.home = home;
  }

  /** Places are told from the folder {@code home}, if they are in it. */
  public static List<PackageFile> find(List<Path> paths, Path home) throws IOException {
    PackageFinder finder = new PackageFinder(home);
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new PipelineException(path + ": no such file or folder");
      }
      int before = finder.seen.size();
      if (Files.isDirectory(path) || has(path, ".dtproj")) {
        finder.addFolder(Files.isDirectory(path) ? path : requireNonNull(path.getParent()));
      } else {
        finder.add(path);
      }
      if (finder.seen.size() == before && finder.found.isEmpty()) {
        throw new PipelineException(
            path + " holds no .dtsx or .ispac file; name the folder of an SSIS project");
      }
    }
    return finder.found;
  }

  private void addFolder(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder.toRealPath())) {
      files =
          all.filter(
                  file -> (has(file, ".dtsx") || has(file, ".ispac")) && Files.isRegularFile(file))
              .sorted()
              .toList();
    }
    Path real = folder.toRealPath();
    List<Path> sources = files.stream().filter(file -> !isBuilt(real.relativize(file))).toList();
    for (Path file : sources.isEmpty() ? files : sources) {
      add(file);
    }
  }

  private static boolean isBuilt(Path inside) {
    return IntStream.range(0, inside.getNameCount())
        .mapToObj(index -> inside.getName(index).toString().toLowerCase(Locale.ROOT))
        .anyMatch(name -> BUILD_FOLDERS.contains(name) || name.startsWith("."));
  }

  private void add(Path file) throws IOException {
    if (!seen.add(file.toRealPath())) {
      return;
    }
    String place = (file.startsWith(home) ? home.relativize(file) : file).toString();
    if (has(file, ".ispac")) {
      addArchive(file, place);
      return;
    }
    Map<String, Opener> project = new TreeMap<>();
    try (Stream<Path> beside = Files.list(requireNonNull(file.toAbsolutePath().getParent()))) {
      beside
          .filter(Files::isRegularFile)
          .forEach(
              other ->
                  project.put(other.getFileName().toString(), () -> Files.newInputStream(other)));
    }
    add(file.getFileName().toString(), place, project);
  }

  private void addArchive(Path file, String place) {
    Map<String, Opener> project = new TreeMap<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      if (zip.size() > MOST_ENTRIES) {
        throw new IOException("too many entries");
      }
      zip.stream()
          .map(ZipEntry::getName)
          .forEach(
              entry ->
                  project.put(
                      URLDecoder.decode(entry.replace("+", "%2B"), UTF_8),
                      () -> entry(file, entry)));
    } catch (IOException | IllegalArgumentException e) {
      project.clear();
    }
    List<String> packages = project.keySet().stream().filter(name -> ends(name, ".dtsx")).toList();
    packages.forEach(name -> add(name, place + "/" + name, project));
    if (packages.isEmpty()) {
      found.add(
          new PackageFile(
              stem(file.getFileName().toString()),
              place,
              () -> {
                throw new RefusedException(
                    "it is no project archive with packages; build it again, or name the project's"
                        + " folder");
              }));
    }
  }

  private static InputStream entry(Path archive, String name) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile());
        InputStream in = zip.getInputStream(zip.getEntry(name))) {
      return new ByteArrayInputStream(in.readNBytes(Tag.MOST_BYTES + 1));
    }
  }

  private void add(String name, String place, Map<String, Opener> project) {
    found.add(
        new PackageFile(
            stem(name),
            place,
            () -> {
              List<Tag> shared = new ArrayList<>();
              for (Map.Entry<String, Opener> file : project.entrySet()) {
                if (ends(file.getKey(), ".conmgr")
                    || file.getKey().equalsIgnoreCase("Project.params")) {
                  try {
                    shared.add(parse(file.getValue()));
                  } catch (RefusedException e) {
                    throw new RefusedException("in " + file.getKey() + ", " + e.getMessage());
                  }
                }
              }
              Opener own = project.get(name);
              if (own == null) {
                throw new RefusedException("it is not a plain file");
              }
              return PackageReader.read(parse(own), shared);
            }));
  }

  private static Tag parse(Opener file) throws IOException, RefusedException {
    try (InputStream in = file.open()) {
      return Tag.parse(in);
    }
  }

  private static String stem(String name) {
    return name.replaceFirst("(?s).*[/\\\\]", "").replaceFirst("\\.[^.]*$", "");
  }

  private static boolean has(Path file, String extension) {
    return ends(file.toString(), extension);
  }

  private static boolean ends(String name, String extension) {
    return name.toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
