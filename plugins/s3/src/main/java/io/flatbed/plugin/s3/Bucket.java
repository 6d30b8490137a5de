package io.flatbed.plugin.s3;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** One bucket. A folder is the start of a key, up to a slash. */
record Bucket(S3Client s3, String name, Duration timeout) implements RemoteStore {

  @Override
  public Staging staging() {
    return Staging.UNSEEN;
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    String prefix = prefixOf(folder);
    return Requests.send(
        () -> {
          List<Entry> entries = new ArrayList<>();
          for (ListObjectsV2Response page :
              s3.listObjectsV2Paginator(
                  list ->
                      list.bucket(name)
                          .prefix(prefix)
                          .delimiter("/")
                          .encodingType(EncodingType.URL))) {
            for (CommonPrefix inner : page.commonPrefixes()) {
              entries.add(
                  new Entry(
                      inner.prefix().substring(prefix.length()).replaceFirst("/$", ""), null));
            }
            for (S3Object object : page.contents()) {
              entries.add(
                  new Entry(
                      object.key().substring(prefix.length()),
                      version(object.size(), object.lastModified(), object.eTag())));
            }
          }
          return entries;
        });
  }

  @Override
  public Optional<FileVersion> find(String file) throws IOException {
    return head(file).map(Bucket::version);
  }

  @Override
  public boolean isFolder(String path) throws IOException {
    return Requests.send(
        () ->
            !s3.listObjectsV2(list -> list.bucket(name).prefix(prefixOf(path)).maxKeys(1))
                .contents()
                .isEmpty());
  }

  @Override
  public void read(String file, FileVersion version, OutputStream out) throws IOException {
    long size =
        Requests.send(
            () -> {
              try (InputStream in =
                  s3.getObject(
                      get -> get.bucket(name).key(Requests.keyOf(file)).ifMatch(eTag(version)))) {
                return in.transferTo(out);
              }
            });
    if (size < version.size()) {
      throw new EOFException("the answer was cut short");
    }
  }

  @Override
  public void stage(Upload upload) throws IOException {
    new Multipart(this, upload).stage();
  }

  @Override
  public Published publish(Upload upload, Replacing replacing) throws IOException {
    return new Multipart(this, upload).complete(replacing);
  }

  @Override
  public void discard(Upload upload) throws IOException {
    new Multipart(this, upload).abort();
  }

  @Override
  public void delete(String file) throws IOException {
    Requests.send(() -> s3.deleteObject(delete -> delete.bucket(name).key(Requests.keyOf(file))));
  }

  /** The look is for stores that ignore the condition. */
  @Override
  public void delete(String file, FileVersion version, Path content, String hiddenName)
      throws IOException {
    try {
      if (find(file).equals(Optional.of(version))) {
        Requests.send(
            () ->
                s3.deleteObject(
                    delete ->
                        delete.bucket(name).key(Requests.keyOf(file)).ifMatch(eTag(version))));
      }
    } catch (Requests.ChangedException | NoSuchFileException e) {
      // That version is gone, as was wanted.
    }
  }

  @Override
  public void close() {
    s3.close();
  }

  Optional<HeadObjectResponse> head(String file) throws IOException {
    try {
      return Optional.of(
          Requests.send(() -> s3.headObject(head -> head.bucket(name).key(Requests.keyOf(file)))));
    } catch (NoSuchFileException none) {
      return Optional.empty();
    }
  }

  static FileVersion version(HeadObjectResponse head) {
    return version(head.contentLength(), head.lastModified(), head.eTag());
  }

  /** A store in front of a disk may have none for a file that was put there. */
  static @Nullable String eTag(FileVersion version) {
    return "".equals(version.tag()) ? null : '"' + version.tag() + '"';
  }

  /** A listing may have a finer time than a header can. */
  private static FileVersion version(long size, Instant modified, @Nullable String eTag) {
    return new FileVersion(
        size,
        TimeUnit.SECONDS.toMicros(modified.getEpochSecond()),
        requireNonNullElse(eTag, "").replace("\"", ""));
  }

  private static String prefixOf(String folder) {
    return folder.equals("/") ? "" : Requests.keyOf(folder) + "/";
  }
}
