package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Source;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Senders;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.input.Decrypter;
import io.flatbed.core.input.Unpacker;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.engine.Submission;
import jakarta.inject.Inject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Fetches a delivery's files, finds the inputs in them, and gives each to the parts that take it.
 */
final class InputFinder {
  private record Found(String name, Part part, InputBytes bytes, Optional<String> division) {}

  private final Pipeline pipeline;
  private final Store store;
  private final Decrypter decrypter;
  private final Pass.Factory passes;

  @Inject
  InputFinder(Pipeline pipeline, Store store, Decrypter decrypter, Pass.Factory passes) {
    this.decrypter = decrypter;
    this.pipeline = pipeline;
    this.store = store;
    this.passes = passes;
  }

  void find(Delivery delivery) throws IOException {
    List<InputBytes> contents = contents(delivery);
    Map<InputBytes, Part> corrections = corrections(delivery, contents);
    if (corrections.isEmpty() && delivery.job() instanceof Job.OfSubmission submitted) {
      refuseInPlaceOfMore(submitted, contents);
    }
    if (corrections.isEmpty()) {
      refuseMisfits(contents, delivery.pipeline());
    }
    List<Found> found = new ArrayList<>();
    for (Part part : delivery.pipeline().parts()) {
      for (InputBytes bytes : contents) {
        if (corrections.isEmpty()
            ? part.takes(bytes.name) && isNeeded(bytes, part, delivery.job())
            : part.equals(corrections.get(bytes))) {
          found.addAll(
              divide(
                  part,
                  bytes,
                  corrections.isEmpty()
                      ? divisions(part, bytes, delivery, contents.size() > 1)
                      : List.of(),
                  contents.size() > 1));
        }
      }
    }
    boolean several = found.size() > 1 || pipeline.hasParts();
    if (several && pipeline.source().step() instanceof Source.Replayable) {
      throw new RejectedException(
          "zip-entries", "the archive holds " + found.size() + " files; send one file in each");
    }
    List<PartInput> inputs = new ArrayList<>();
    for (Found one : found) {
      DeliveryValues values =
          several
              ? delivery.values().ofFile(one.bytes().file.orElseThrow().values())
              : delivery.values();
      inputs.add(
          new PartInput(
              inputs.size(),
              one.name(),
              one.part(),
              one.bytes(),
              one.division(),
              !corrections.isEmpty(),
              values));
    }
    delivery.inputs().turnTo(Optional.empty());
    delivery.inputs().found(inputs, several);
  }

  /** A file's one sheet goes by the file's name, unless parts share that file. */
  private List<Found> divide(
      Part part, InputBytes bytes, List<String> divisions, boolean amongOthers) {
    if (divisions.isEmpty() || (divisions.size() == 1 && (amongOthers || !pipeline.hasParts()))) {
      return List.of(new Found(bytes.name, part, bytes, divisions.stream().findFirst()));
    }
    return divisions.stream()
        .map(
            division ->
                new Found(
                    amongOthers ? bytes.name + "/" + division : division,
                    part,
                    bytes,
                    Optional.of(division)))
        .toList();
  }

  /** A file that has stayed is not read again for tables that have its rows, and will keep them. */
  private boolean isNeeded(InputBytes bytes, Part part, Job job) {
    List<String> tables = part.tables(TableEffect.Kind.values());
    return bytes.file.filter(job::hasStayed).isEmpty()
        || part.inLedger().isEmpty()
        || pipeline.effects(TableEffect.class).stream()
            .anyMatch(effect -> effect.kind().needsAllRows() && tables.contains(effect.table()));
  }

  private List<InputBytes> contents(Delivery delivery) throws IOException {
    Job job = delivery.job();
    if (job.files().isEmpty()) {
      return List.of(
          delivery
              .scope()
              .own(
                  new InputBytes(
                      requireNonNullElse(job.values().get("file.name"), ""),
                      job instanceof Job.Replay replay ? replay.first().content() : null)));
    }
    Unpacker unpacker =
        new Unpacker(pipeline.workspace().limits().unzippedSize(), delivery.scratch()::file);
    List<InputBytes> contents = new ArrayList<>();
    Path folder = commonFolder(job.files());
    // If one is rejected, all are quarantined.
    for (InboxFile file : job.files()) {
      delivery.permit().require();
      store.take(file.stored());
    }
    Optional<Senders> senders = pipeline.senders();
    if (senders.isPresent()
        && !senders.get().rows().containsKey(senders.get().keyIn(job.values()))) {
      throw new RejectedException(
          "unknown-sender",
          "the name is of no known sender; name the file as was agreed",
          "or add "
              + Problem.quote(senders.get().keyIn(job.values()))
              + " to "
              + senders.get().file().getFileName());
    }
    for (InboxFile file : job.files()) {
      delivery.permit().require();
      delivery
          .inputs()
          .turnTo(
              job.files().size() > 1
                  ? Optional.of(file.path().getFileName().toString())
                  : Optional.empty());
      if (file.version().size() == 0) {
        throw new RejectedException("empty", "the file is empty; send it again");
      }
      Decrypter.Clear clear =
          decrypter.open(file.path(), store.take(file.stored()), delivery.scratch()::file);
      for (Unpacker.Unpacked unpacked :
          unpacker.unpack(clear.name(), clear.file(), this::isWanted)) {
        contents.add(
            delivery
                .scope()
                .own(
                    new InputBytes(
                        nameOf(file, unpacked.entry(), job.files(), folder), file, unpacked)));
      }
    }
    delivery.inputs().turnTo(Optional.empty());
    return contents;
  }

  private boolean isWanted(String entry) {
    return pipeline.files().ignore().stream().noneMatch(glob -> glob.matches(entry));
  }

  /** The part that each reject file came from; none unless the delivery is corrections. */
  private Map<InputBytes, Part> corrections(Delivery delivery, List<InputBytes> contents)
      throws IOException {
    Map<InputBytes, Part> parts = new HashMap<>();
    Set<String> origins = new HashSet<>();
    for (InputBytes bytes : contents) {
      delivery.inputs().turnTo(contents.size() > 1 ? Optional.of(bytes.name) : Optional.empty());
      if (bytes.file.isPresent() && ReturnedRejects.isOne(bytes.content)) {
        Corrections past = passes.corrections(delivery, (place, line) -> {});
        ReturnedRejects.open(bytes.content, pipeline.workspace().limits(), past).close();
        if (past.origin().isPresent() && !origins.add(past.origin().get())) {
          throw new RejectedException(
              "reject-file", "another file here corrects the same input; send one of them");
        }
        Optional<Submission.BadRecords> handedIn = delivery.job().corrections();
        if (handedIn.isPresent() && !handedIn.get().onlyEdited()) {
          past.requireOf(handedIn.get().delivery());
        }
        parts.put(bytes, past.part());
      }
    }
    delivery.inputs().turnTo(Optional.empty());
    if (!parts.isEmpty() && parts.size() < contents.size()) {
      throw new RejectedException(
          "reject-file", "corrections have come among new files; send them by themselves");
    }
    return parts;
  }

  private void refuseInPlaceOfMore(Job.OfSubmission job, List<InputBytes> contents) {
    if (job.corrections().isPresent()) {
      throw new RejectedException(
          "reject-file",
          "this is not a reject file; download that, correct it, and send it back with the columns"
              + " that it has");
    } else if (pipeline.files().together()
        && job.submission().subject() instanceof Submission.NewFile
        && contents.stream().anyMatch(bytes -> bytes.entry.isEmpty())) {
      throw new RejectedException(
          "missing-input", "the files of this feed come together; send them all in one zip");
    }
  }

  private static void refuseMisfits(List<InputBytes> contents, Pipeline pipeline) {
    List<String> names = contents.stream().map(bytes -> bytes.name).toList();
    List<Problem> problems = new ArrayList<>();
    for (Part part : pipeline.parts()) {
      if (!part.options().optional() && names.stream().noneMatch(part::takes)) {
        problems.add(
            Problem.of(
                    "missing-input",
                    "there is no " + part.options().entry() + "; send it with the others")
                .withAdvice("if it need not come, set optional: true on its part"));
      }
    }
    for (String name : names) {
      if (pipeline.parts().stream().noneMatch(part -> part.takes(name))) {
        problems.add(
            Problem.of(
                    "unknown-input",
                    name + " is none of the files that were agreed; rename it, or leave it out")
                .withAdvice("or give it a part or, inside an archive, list it under files.ignore"));
      }
    }
    if (!problems.isEmpty()) {
      throw new RejectedException(problems);
    }
  }

  private List<String> divisions(
      Part part, InputBytes bytes, Delivery delivery, boolean amongOthers) {
    if (!(part.source().step() instanceof Source.Divisible source)) {
      return List.of();
    }
    delivery.inputs().turnTo(amongOthers ? Optional.of(bytes.name) : Optional.empty());
    try (Pass looking = passes.begin(delivery, new PassRemarks())) {
      Reading reading =
          looking.reading(
              new PartInput(
                  0, "", part, bytes, Optional.empty(), false, delivery.values().ofFile(Map.of())));
      return part.source().call(() -> source.inputs(bytes.content, reading.sourceContext()));
    } finally {
      if (amongOthers) {
        bytes.scope.close();
      }
    }
  }

  /**
   * An entry goes by its own name. Several files go by their paths from the folder that holds them
   * all, and their entries after that.
   */
  private static String nameOf(InboxFile file, String entry, List<InboxFile> all, Path folder) {
    String own =
        all.size() > 1
            ? folder.relativize(file.path()).toString().replace(File.separatorChar, '/')
            : file.path().getFileName().toString();
    return entry.isEmpty() ? own : all.size() > 1 ? own + "/" + entry : entry;
  }

  private static Path commonFolder(List<InboxFile> files) {
    Path folder = Disk.parent(files.get(0).path());
    for (InboxFile file : files) {
      while (!file.path().startsWith(folder)) {
        folder = Disk.parent(folder);
      }
    }
    return folder;
  }
}
