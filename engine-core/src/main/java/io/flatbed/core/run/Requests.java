package io.flatbed.core.run;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.flatbed.api.Source;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.DeliveryRequest;
import io.flatbed.engine.Submission;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes jobs of what a run is asked to deliver. */
final class Requests {
  private final Pipeline pipeline;
  private final Inbox inbox;
  private final Store store;
  private final Standings standings;
  private final FileGroups groups;
  private final Dispatcher dispatcher;
  private final Submissions submissions;

  @Inject
  Requests(
      Pipeline pipeline,
      Inbox inbox,
      Store store,
      Standings standings,
      FileGroups groups,
      Dispatcher dispatcher,
      Submissions submissions) {
    this.pipeline = pipeline;
    this.inbox = inbox;
    this.store = store;
    this.standings = standings;
    this.groups = groups;
    this.dispatcher = dispatcher;
    this.submissions = submissions;
  }

  /** Throws if the pipeline could never deliver it. */
  void verify(DeliveryRequest request) throws IOException {
    if (pipeline.task().isPresent()) {
      if (request instanceof DeliveryRequest.WithoutFile) {
        return;
      }
      throw new PipelineException("a task reads no files, and keeps nothing to replay; name none");
    }
    Source source = pipeline.source().step();
    String name = "the source " + pipeline.source().installed().name();
    if (request instanceof DeliveryRequest.Replay) {
      if (!(source instanceof Source.Replayable)) {
        throw new PipelineException(name + " keeps nothing to replay; raw-staging does");
      }
    } else if (source.readsFiles() == request instanceof DeliveryRequest.WithoutFile) {
      throw new PipelineException(
          name + (source.readsFiles() ? " reads files; name one" : " reads no files; name none"));
    } else if (request instanceof DeliveryRequest.NamedFile file) {
      inbox.named(file.path());
    } else if (request instanceof DeliveryRequest.NamedFiles files) {
      for (Path file : files.paths()) {
        inbox.named(file);
      }
    }
    boolean isGroup =
        request instanceof DeliveryRequest.NamedFiles
            || request instanceof DeliveryRequest.DueFiles;
    if (pipeline.files().together() ? request instanceof DeliveryRequest.DueFile : isGroup) {
      throw new PipelineException(
          "the files of this pipeline come "
              + (isGroup ? "one at a time" : "together")
              + "; ask for what is due");
    }
  }

  /** Where files come together, so do those that are named. */
  List<DeliveryRequest> grouped(List<DeliveryRequest> requests) {
    List<Path> named =
        Streams.stream(Iterables.filter(requests, DeliveryRequest.NamedFile.class))
            .map(DeliveryRequest.NamedFile::path)
            .toList();
    return pipeline.files().together() && !named.isEmpty() && named.size() == requests.size()
        ? List.of(new DeliveryRequest.NamedFiles(named))
        : requests;
  }

  /**
   * Recovery, or a delivery since the request was made, may have archived or overtaken its file.
   */
  Optional<Job> jobFor(DeliveryRequest request, Cancellation cancellation) throws IOException {
    if (request instanceof DeliveryRequest.DueFile due) {
      Optional<InboxFile> listed = inbox.listed(due.path());
      return listed.isEmpty()
              || standings.standing(listed.get(), dispatcher.isForcing()) == Standings.Standing.DONE
          ? Optional.empty()
          : inbox.awaitSettled(listed.get(), cancellation).map(Job.OfFiles::new);
    } else if (request instanceof DeliveryRequest.NamedFile named) {
      return store.exists(inbox.locate(named.path()))
          ? Optional.of(new Job.OfFiles(inbox.named(named.path())))
          : Optional.empty();
    } else if (request instanceof DeliveryRequest.DueFiles) {
      return groups.awaitNext(dispatcher.isForcing(), cancellation).map(Job.class::cast);
    } else if (request instanceof DeliveryRequest.NamedFiles named) {
      return namedTogether(named.paths());
    } else if (request instanceof DeliveryRequest.Replay replay) {
      return Optional.of(submissions.replay(replay.delivery()));
    } else if (request instanceof Submission submission) {
      return Optional.of(submissions.jobFor(submission));
    }
    return Optional.of(new Job.WithoutFile(pipeline.workspace().state()));
  }

  /** If recovery has archived some of them, the others alone are not what was asked for. */
  private Optional<Job> namedTogether(List<Path> paths) throws IOException {
    List<InboxFile> files = new ArrayList<>();
    for (Path path : paths) {
      if (!store.exists(inbox.locate(path))) {
        return Optional.empty();
      }
      files.add(inbox.named(path));
    }
    return files.isEmpty() ? Optional.empty() : Optional.of(groups.named(files));
  }
}
