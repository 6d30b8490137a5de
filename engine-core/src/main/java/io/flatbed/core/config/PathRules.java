package io.flatbed.core.config;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.codec.EncryptedFiles;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.engine.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks, before anything runs, that each path leads to a store, and is encrypted if it says so.
 */
final class PathRules {
  private final Workspace workspace;
  private final Binder binder;
  private final Diagnostics diagnostics;
  private final Set<String> checked = new HashSet<>();

  PathRules(Workspace workspace, Binder binder, Diagnostics diagnostics) {
    this.workspace = workspace;
    this.binder = binder;
    this.diagnostics = diagnostics;
  }

  void check(Place place, FilesOptions files) {
    Stream.of(files.inbox(), files.archive(), files.quarantine(), files.ready())
        .filter(Objects::nonNull)
        .forEach(path -> check(place, path));
  }

  void check(Part.Branch branch) {
    Place place = branch.sink().place();
    List<Effect> effects = branch.effects();
    List<FileEffect> files = ImmutableList.copyOf(Iterables.filter(effects, FileEffect.class));
    boolean encrypts = branch.encryption().isPresent();
    if (encrypts && files.isEmpty() && !effects.isEmpty()) {
      diagnostics.add(place, "this sink writes no file to encrypt; remove encrypt");
    }
    for (FileEffect file : files) {
      check(place, file.path());
      if (encrypts && file.appends()) {
        diagnostics.add(place, EncryptedFiles.NO_APPENDING);
      } else if (!encrypts
          && EncryptedFiles.isNamed(file.path().toString())
          && diagnostics.count() == 0) {
        diagnostics.add(place, EncryptedFiles.wouldBeClear(file.path().toString()));
      }
    }
  }

  void check(Place place, Template path) {
    try {
      String start = PathNames.fixedStart(path, workspace.settings());
      Optional<String> connection = RemotePath.connectionOf(start);
      if (connection.isPresent()) {
        workspace.paths().resolve(start);
        if (checked.add(connection.get()) && workspace.paths().sandbox().isEmpty()) {
          binder.connector(connection.get(), workspace.plugins());
        }
      }
    } catch (PipelineException | IllegalArgumentException e) {
      diagnostics.add(place, String.valueOf(e.getMessage()));
    }
  }
}
