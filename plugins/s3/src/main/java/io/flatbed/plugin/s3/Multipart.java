package io.flatbed.plugin.s3;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/**
 * An upload as a multipart one, which nobody sees until it is completed. Its note is S3's id for it
 * and then the tag of each part, a line each.
 */
record Multipart(Bucket bucket, Upload upload) {
  /** The metadata by which an object is known to be this upload. */
  private static final String ID = "flatbed-upload";

  private static final long SMALLEST_PART = 8 << 20;
  private static final int MOST_PARTS = 10_000;

  /** Java's HTTP client would wait for ever to write, so each part has a time to be through in. */
  private static final long BYTES_PER_TIMEOUT = 2 << 20;

  void stage() throws IOException {
    abort();
    String id =
        Requests.send(
                () ->
                    bucket
                        .s3()
                        .createMultipartUpload(
                            create ->
                                create
                                    .bucket(bucket.name())
                                    .key(key())
                                    .metadata(Map.of(ID, upload.id()))))
            .uploadId();
    upload.note(id);
    StringJoiner note = new StringJoiner("\n").add(id);
    long partSize = Math.max(SMALLEST_PART, upload.size() / MOST_PARTS + 1);
    for (int part = 0; part == 0 || part * partSize < upload.size(); part++) {
      long offset = part * partSize;
      note.add(send(id, part + 1, offset, Math.min(partSize, upload.size() - offset)));
    }
    upload.note(note.toString());
  }

  /** The first look is for stores that ignore the condition. */
  RemoteStore.Published complete(RemoteStore.Replacing replacing) throws IOException {
    Optional<HeadObjectResponse> there = look();
    if (isOurs(there)) {
      return RemoteStore.Published.DONE;
    }
    if (!replacing.allows(there.map(Bucket::version))) {
      return taken();
    }
    List<String> note = noted();
    FileVersion replaced = replacing.version();
    upload.noteTry();
    try {
      Requests.send(
          () ->
              bucket
                  .s3()
                  .completeMultipartUpload(
                      complete ->
                          complete
                              .bucket(bucket.name())
                              .key(key())
                              .uploadId(note.get(0))
                              .ifNoneMatch(
                                  replacing.equals(RemoteStore.Replacing.NOTHING) ? "*" : null)
                              .ifMatch(replaced == null ? null : Bucket.eTag(replaced))
                              .multipartUpload(
                                  parts ->
                                      parts.parts(
                                          IntStream.range(1, note.size())
                                              .mapToObj(
                                                  number ->
                                                      CompletedPart.builder()
                                                          .partNumber(number)
                                                          .eTag(note.get(number))
                                                          .build())
                                              .toList()))));
      return RemoteStore.Published.DONE;
    } catch (Requests.ChangedException e) {
      return isOurs(look()) ? RemoteStore.Published.DONE : taken();
    } catch (FileAlreadyExistsException spoiltByARival) {
      return upload.wasTried() ? RemoteStore.Published.UNKNOWN : RemoteStore.Published.GONE;
    } catch (NoSuchFileException e) {
      if (!"NoSuchUpload".equals(e.getReason())) {
        return taken();
      }
      return isOurs(look()) ? RemoteStore.Published.DONE : RemoteStore.Published.GONE;
    }
  }

  void abort() throws IOException {
    try {
      for (String id : noted().stream().limit(1).toList()) {
        Requests.send(
            () ->
                bucket
                    .s3()
                    .abortMultipartUpload(
                        abort -> abort.bucket(bucket.name()).key(key()).uploadId(id)));
      }
    } catch (NoSuchFileException gone) {
      // As was wanted.
    }
  }

  private String send(String id, int number, long offset, long length) throws IOException {
    List<InputStream> opened = new ArrayList<>();
    ContentStreamProvider content =
        () -> {
          try {
            opened.add(upload.open(offset, length));
            return opened.get(opened.size() - 1);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    Duration patience = bucket.timeout().multipliedBy(1 + length / BYTES_PER_TIMEOUT);
    try {
      return Requests.send(
              () ->
                  bucket
                      .s3()
                      .uploadPart(
                          part ->
                              part.bucket(bucket.name())
                                  .key(key())
                                  .uploadId(id)
                                  .partNumber(number)
                                  .overrideConfiguration(call -> call.apiCallTimeout(patience)),
                          RequestBody.fromContentProvider(
                              content, length, "application/octet-stream")))
          .eTag();
    } finally {
      for (InputStream in : opened) {
        in.close();
      }
    }
  }

  /** After a lost answer, ours may have been there and been replaced. */
  private RemoteStore.Published taken() throws IOException {
    String id = noted().get(0);
    try {
      return !upload.wasTried()
              || !Requests.send(
                      () ->
                          bucket
                              .s3()
                              .listParts(
                                  list ->
                                      list.bucket(bucket.name())
                                          .key(key())
                                          .uploadId(id)
                                          .maxParts(1)))
                  .parts()
                  .isEmpty()
          ? RemoteStore.Published.TAKEN
          : RemoteStore.Published.GONE;
    } catch (AccessDeniedException e) {
      return RemoteStore.Published.UNKNOWN;
    } catch (NoSuchFileException e) {
      return RemoteStore.Published.GONE;
    }
  }

  /** A key that may only write sees nothing. */
  private Optional<HeadObjectResponse> look() throws IOException {
    try {
      return bucket.head(upload.target());
    } catch (AccessDeniedException e) {
      return Optional.empty();
    }
  }

  private boolean isOurs(Optional<HeadObjectResponse> there) {
    return there.filter(head -> upload.id().equals(head.metadata().get(ID))).isPresent();
  }

  private List<String> noted() {
    return upload.noted().orElse("").lines().toList();
  }

  private String key() {
    return Requests.keyOf(upload.target());
  }
}
