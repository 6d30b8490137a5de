package io.flatbed.core.delivery;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Layout;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.config.Senders;
import io.flatbed.core.content.Content;
import io.flatbed.core.reject.AmendedReader;
import io.flatbed.core.reject.Edits;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.core.step.BoundStep;
import io.flatbed.engine.Amendments;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One input in one pass: its reader, and what is learned of it. */
final class Reading {
  final PartInput input;
  final Content content = new Content();

  /** The placeholders that have been asked for. */
  final Set<String> usedBySteps = ConcurrentHashMap.newKeySet();

  final Set<String> usedBySinks = ConcurrentHashMap.newKeySet();
  Optional<Corrections> corrections = Optional.empty();
  Optional<Layout> layout = Optional.empty();
  boolean hasDateCells;
  private final PassState pass;
  private final Pass.Factory passes;
  private @Nullable BoundStep<RecordReader> reader;

  Reading(PartInput input, PassState pass, Pass.Factory passes) {
    this.input = input;
    this.pass = pass;
    this.passes = passes;
  }

  Context sourceContext() {
    return new StepContext(pass, input.part.source(), StepContext.Role.SOURCE, List.of(this));
  }

  /** The reader, which is opened at the first record if it is not open. */
  BoundStep<RecordReader> reader() throws IOException {
    if (reader == null) {
      // The source says again what counts as content.
      content.clear();
      BoundStep<RecordReader> opened =
          new BoundStep<>(
              input.part.source(), input.corrections ? openCorrections() : openSource());
      reader = opened;
      pass.scope.own(this::closeReader);
      layout = opened.call(RecordReader::layout);
      if (!input.corrections) {
        input.delimiter = opened.call(RecordReader::delimiter).orElse(null);
        hasDateCells = opened.call(RecordReader::hasDateCells);
      }
      return opened;
    }
    return reader;
  }

  Schema columns() throws IOException {
    return reader().call(RecordReader::schema);
  }

  /** Frees the file, since a delivery may have thousands. */
  void closeReader() {
    BoundStep<RecordReader> open = reader;
    reader = null;
    if (open != null) {
      open.run(RecordReader::close);
    }
  }

  private RecordReader openSource() {
    Source source = input.part.source().step();
    Input bytes = input.bytes.content;
    return input
        .part
        .source()
        .call(
            () -> {
              if (pass.delivery.job() instanceof Job.Replay replay) {
                return ((Source.Replayable) source)
                    .reopen(replay.first().report().delivery(), sourceContext());
              }
              return amended(
                  input.division.isPresent()
                      ? ((Source.Divisible) source)
                          .open(bytes, input.division.get(), sourceContext())
                      : source.open(bytes, sourceContext()));
            });
  }

  private RecordReader amended(RecordReader source) {
    Amendments amendments = pass.delivery.job().amendments();
    if (amendments.isEmpty()) {
      return source;
    }
    Edits edits = new Edits(amendments, input.index);
    content.noteEdited(edits::touch);
    return new AmendedReader(source, amendments.renames(), edits);
  }

  /** The records are read as their delivery's were, with the values of its name and source. */
  private RecordReader openCorrections() throws IOException {
    Corrections past = passes.corrections(pass.delivery, this::noteCorrected);
    ReturnedRejects returned =
        ReturnedRejects.open(input.bytes.content, pass.environment.limits(), past);
    corrections = Optional.of(past);
    Job job = pass.delivery.job();
    returned.amend(new Edits(job.amendments(), input.index), job.isPickedFromRejects());
    returned.leaveOut(past.leftOut());
    if (job.isPickedFromRejects()) {
      content.addText(pass.delivery.id());
    }
    Optional<Senders> senders = pass.pipeline.senders();
    if (senders.isPresent()
        && past.inherited().containsKey(senders.get().group())
        && !senders
            .get()
            .keyIn(past.inherited())
            .equals(senders.get().keyIn(input.values.data()))) {
      returned.close();
      throw new RejectedException(
          "reject-file",
          "these are corrections to another sender's file; name them as that one was");
    }
    past.inherited().forEach(input.values::define);
    past.corrected().ifPresent(id -> pass.remarks.note("these are corrections to delivery " + id));
    input.delimiter = past.delimiter().orElse(null);
    // With no delimiter it may have been a workbook, whose dates the reject file has spelled out.
    hasDateCells = input.delimiter == null;
    return returned;
  }

  /** The same values are other content where they correct another record. */
  private void noteCorrected(ReturnedRejects.Place place, long line) {
    content.addText(place.delivery() + " " + place.line());
    input.firstLines.put(line, place.line());
  }
}
