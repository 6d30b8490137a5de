package io.flatbed.plugin.ssis.project;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.ProjectDraft;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.scope.FilePaths;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Gives each pipeline its files in {@code inbox} and {@code out}, so that none takes or overwrites
 * another's.
 */
final class Folders {
  private record Claim(String folder, InputFile input, PipelineDraft pipeline) {}

  private record Output(SinkDraft sink, PipelineDraft pipeline, Findings origin) {
    String path() {
      return Texts.spell((Template) requireNonNull(sink.sink.options().entries().get("path")));
    }
  }

  private final List<Output> outputs = new ArrayList<>();
  private final List<Claim> claims = new ArrayList<>();

  private Folders() {}

  static void assign(ProjectDraft project) {
    Folders folders = new Folders();
    for (Findings findings : project.packages) {
      for (PipelineDraft pipeline : findings.pipelines()) {
        pipeline.distinctParts().stream()
            .flatMap(part -> part.sinks().stream())
            .filter(sink -> sink.target == null)
            .forEach(sink -> folders.claim(new Output(sink, pipeline, findings)));
      }
    }
    List<PipelineDraft> readers =
        project.pipelines().stream().filter(PipelineDraft::readsFiles).toList();
    readers.forEach(folders::claim);
    readers.forEach(folders::keepOutOthers);
  }

  private void claim(Output output) {
    Options options = output.sink.sink.options();
    for (Output other :
        outputs.stream()
            .filter(earlier -> earlier.path().equalsIgnoreCase(output.path()))
            .toList()) {
      Options theirs = other.sink.sink.options();
      boolean isSameFile =
          !output.sink.oldPath.isEmpty()
              && InputFile.key(other.sink.oldPath).equals(InputFile.key(output.sink.oldPath));
      boolean isOtherSheet =
          options.has("sheet")
              && !Objects.equals(options.entries().get("sheet"), theirs.entries().get("sheet"));
      boolean isSamePipeline = other.pipeline.equals(output.pipeline);
      if (isSameFile
          && (isSamePipeline ? isOtherSheet : options.has("append") && theirs.has("append"))) {
        continue;
      } else if (isSameFile && !isOtherSheet && other.origin.equals(output.origin)) {
        output.pipeline.block(
            output.sink.item,
            new Obstacle(
                "A file that is written twice",
                other.sink.item.name()
                    + " writes the same file; write it from one sink, as header-detail can"));
      } else {
        String path = output.path();
        String folder =
            Naming.free(
                FilePaths.OUT + output.pipeline.name,
                taken ->
                    isSamePipeline
                        && outputs.stream()
                            .anyMatch(earlier -> earlier.path().startsWith(taken + "/")));
        options.with("path", Template.parse(folder + "/" + path.substring(FilePaths.OUT.length())));
        output.sink.item.differs(Difference.OWN_OUTPUT);
      }
      break;
    }
    outputs.add(output);
  }

  private void claim(PipelineDraft pipeline) {
    List<InputFile> inputs = pipeline.inputs();
    Optional<Output> written =
        outputs.stream()
            .filter(output -> pipeline.ancestors().contains(output.pipeline))
            .filter(
                output ->
                    inputs.stream()
                        .anyMatch(
                            input ->
                                InputFile.key(output.sink.oldPath)
                                        .equals(InputFile.key(input.oldPath()))
                                    || (input.isLooped()
                                        && InputFile.key(output.sink.oldPath)
                                            .startsWith(InputFile.key(input.oldFolder()) + "/")
                                        && input.covers(named(output)))))
            .findFirst();
    boolean clashes =
        claims.stream()
            .anyMatch(
                claim ->
                    claim.folder.equals(FilePaths.INBOX)
                        && inputs.stream()
                            .anyMatch(
                                input ->
                                    isElsewhere(claim.input, input)
                                        && input.covers(claim.input)
                                        && claim.input.covers(input)));
    String folder =
        written
            .map(output -> output.path().replaceFirst("[^/]*$", ""))
            .orElse(FilePaths.INBOX + (clashes ? pipeline.name + "/" : ""));
    if (written.isPresent()
        && (inputs.size() > 1
            || folder.contains("${")
            || !inputs.get(0).covers(named(written.get())))) {
      pipeline.block(
          pipeline.item,
          new Obstacle(
              "A file's name",
              "it reads a file that "
                  + written.get().pipeline.name
                  + " writes; give files that path"));
    } else if (written.isEmpty() && clashes) {
      pipeline.item.differs(Difference.OWN_INBOX);
    }
    inputs.forEach(input -> claims.add(new Claim(folder, input, pipeline)));
    String masks =
        inputs.stream()
            .map(
                input ->
                    input.mask().replaceAll(inputs.size() > 1 ? "[\\[\\]{},]" : "[\\[\\]{}]", "?"))
            .collect(joining(","));
    Options others = Options.none().withAll(pipeline.files);
    pipeline.files.entries().clear();
    pipeline
        .files
        .with(
            "path",
            folder
                + (inputs.stream().anyMatch(InputFile::deep) ? "**/" : "")
                + (inputs.size() > 1 ? "{" + masks + "}" : masks))
        .withIf(
            inputs.stream().anyMatch(InputFile::isLooped) && !others.has("together"),
            "order",
            "name")
        .withAll(others);
  }

  /** A wide mask passes over the files that were in other folders. */
  private void keepOutOthers(PipelineDraft pipeline) {
    List<Claim> own = claims.stream().filter(claim -> claim.pipeline.equals(pipeline)).toList();
    pipeline.files.withAny(
        "except",
        claims.stream()
            .filter(
                other ->
                    own.stream()
                        .anyMatch(
                            mine ->
                                other.folder.startsWith(mine.folder)
                                    && (mine.input.deep() || other.folder.equals(mine.folder))
                                    && isElsewhere(mine.input, other.input)
                                    && mine.input.covers(other.input)))
            .filter(other -> own.stream().noneMatch(mine -> other.input.covers(mine.input)))
            .map(other -> other.input.mask())
            .distinct()
            .toList());
  }

  private static InputFile named(Output output) {
    Template path = Template.parse(output.path());
    return new InputFile(
        path, "", Texts.lastName(path).fill(name -> "*").replaceAll("\\*+", "*"), false);
  }

  private static boolean isElsewhere(InputFile one, InputFile other) {
    return !InputFile.key(one.oldFolder()).equals(InputFile.key(other.oldFolder()));
  }
}
