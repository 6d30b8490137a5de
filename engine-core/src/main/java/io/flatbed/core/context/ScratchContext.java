package io.flatbed.core.context;

import io.flatbed.api.Environment;
import io.flatbed.api.Scope;
import io.flatbed.api.Sorter;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.core.sort.ExternalSorter;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.support.SharedScope;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A context of which nothing lasts: it has one scope, and its files go when that ends. */
public abstract class ScratchContext extends ForwardingContext {
  protected final SharedScope scope = new SharedScope();

  protected ScratchContext(Environment run) {
    super(run);
  }

  /** Makes an empty file. */
  protected abstract Path makeFile() throws IOException;

  @Override
  public final Path scratchFile() throws IOException {
    Path file = makeFile();
    scope.<Closeable>own(() -> Files.deleteIfExists(file));
    return file;
  }

  @Override
  public final Sorter sorter() {
    return scope.own(new ExternalSorter(new SortBudget(), this::scratchFile));
  }

  @Override
  public final Scope deliveryScope() {
    return scope;
  }

  @Override
  public final Scope passScope() {
    return scope;
  }

  /** Outputs that are scratch files, and so never appear. */
  protected final OutputFiles scratchOutputs() {
    return new OutputFiles() {
      @Override
      public Path stage(Path target, boolean overwrite) throws IOException {
        return scratchFile();
      }

      @Override
      public void remove(Path obsolete) {}
    };
  }
}
