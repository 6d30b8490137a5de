package io.flatbed.console.web;

import com.google.common.io.ByteStreams;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.console.access.Right;
import io.flatbed.console.draft.Draft;
import io.flatbed.console.draft.Drafts;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Optional;

/** Takes the body of a request as a file, straight to the disk. */
record Uploads(Parts parts) {
  /** A file for the feed, and of the name, that the address gives. */
  Draft ofFeed(Visit visit, Optional<String> key) throws IOException {
    String feed = visit.feed(Right.SEND);
    String name = visit.exchange().query("name");
    if (!parts.feeds().require(feed).outline().takesFiles()) {
      throw new Refusal(HttpStatus.BAD_REQUEST, "this feed reads no files");
    }
    try {
      parts.feeds().require(feed).requireFittingName(name);
    } catch (PipelineException e) {
      throw new Refusal(HttpStatus.BAD_REQUEST, parts.engine().explain(e));
    }
    return receive(
        visit, new Drafts.Request(feed, visit.user().name(), Draft.Kind.UPLOAD, name, "", key));
  }

  Draft receive(Visit visit, Drafts.Request request) throws IOException {
    Context http = visit.exchange().http();
    ByteSize limit = parts.accounts().options().uploadLimit();
    String type = visit.exchange().header("Content-Type");
    // Looking for the proof in a form has used up its body.
    if (type.startsWith("multipart/")
        || (!visit.exchange().isOfAProgram() && visit.exchange().header("X-Proof").isEmpty())
        || http.header("Content-Encoding") != null) {
      throw new Refusal(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE,
          "send the file itself as the body, as curl -T does, and not in a form");
    } else if (http.req().getContentLengthLong() > limit.bytes()) {
      throw tooLarge(limit);
    }
    visit.audit("uploaded", request.feed(), request.name());
    return parts
        .drafts()
        .create(
            request,
            out -> {
              if (ByteStreams.limit(http.req().getInputStream(), limit.bytes() + 1).transferTo(out)
                  > limit.bytes()) {
                throw tooLarge(limit);
              }
            });
  }

  private static Refusal tooLarge(ByteSize limit) {
    return new Refusal(
        HttpStatus.CONTENT_TOO_LARGE,
        "the file is larger than "
            + limit
            + "; compress it, or ask for a higher console.upload-limit");
  }
}
