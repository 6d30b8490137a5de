package io.flatbed.plugin.azure;

import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.DownloadRetryOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** One container. A folder is the start of a blob's name, up to a slash. */
record Container(BlobContainerClient blobs) implements RemoteStore {

  @Override
  public Staging staging() {
    return Staging.UNSEEN;
  }

  @Override
  public List<Entry> list(String folder) throws IOException {
    String prefix = prefixOf(folder);
    try {
      return Requests.send(
          () ->
              blobs.listBlobsByHierarchy(prefix).stream()
                  .map(item -> describe(item, prefix))
                  .toList());
    } catch (NoSuchFileException e) {
      throw new FileSystemException(
          null, null, "there is no such account there; check the endpoint");
    }
  }

  @Override
  public Optional<FileVersion> find(String file) throws IOException {
    return properties(file).map(Container::version);
  }

  @Override
  public boolean isFolder(String path) throws IOException {
    return Requests.send(
        () ->
            blobs
                .listBlobs(
                    new ListBlobsOptions().setPrefix(prefixOf(path)).setMaxResultsPerPage(1), null)
                .iterator()
                .hasNext());
  }

  @Override
  public void read(String file, FileVersion version, OutputStream out) throws IOException {
    Requests.send(
        () ->
            blob(file)
                .downloadStreamWithResponse(
                    out,
                    null,
                    new DownloadRetryOptions().setMaxRetryRequests(0),
                    being(version),
                    false,
                    null,
                    Context.NONE));
  }

  @Override
  public void stage(Upload upload) throws IOException {
    new Blocks(this, upload).stage();
  }

  @Override
  public Published publish(Upload upload, Replacing replacing) throws IOException {
    return new Blocks(this, upload).commit(replacing);
  }

  /** Azure has no request for it, and drops staged blocks after a week. */
  @Override
  public void discard(Upload upload) {}

  @Override
  public void delete(String file) throws IOException {
    Requests.send(() -> blob(file).deleteIfExists());
  }

  @Override
  public void delete(String file, FileVersion version, Path content, String hiddenName)
      throws IOException {
    try {
      Requests.send(() -> blob(file).deleteWithResponse(null, being(version), null, Context.NONE));
    } catch (Requests.ChangedException | NoSuchFileException e) {
      // That version is gone, as was wanted.
    }
  }

  @Override
  public void close() {}

  BlockBlobClient blob(String file) {
    return blobs.getBlobClient(file.substring(1)).getBlockBlobClient();
  }

  Optional<BlobProperties> properties(String file) throws IOException {
    try {
      return Optional.of(Requests.send(() -> blob(file).getProperties()));
    } catch (NoSuchFileException none) {
      return Optional.empty();
    }
  }

  static BlobRequestConditions being(FileVersion version) {
    return new BlobRequestConditions().setIfMatch('"' + version.tag() + '"');
  }

  static FileVersion version(BlobProperties blob) {
    return version(blob.getBlobSize(), blob.getLastModified(), blob.getETag());
  }

  private static FileVersion version(long size, OffsetDateTime modified, String eTag) {
    return new FileVersion(
        size, TimeUnit.SECONDS.toMicros(modified.toEpochSecond()), eTag.replace("\"", ""));
  }

  private static Entry describe(BlobItem item, String prefix) {
    String name = item.getName().substring(prefix.length());
    BlobItemProperties blob = item.getProperties();
    return Boolean.TRUE.equals(item.isPrefix())
        ? new Entry(name.replaceFirst("/$", ""), null)
        : new Entry(name, version(blob.getContentLength(), blob.getLastModified(), blob.getETag()));
  }

  private static String prefixOf(String folder) {
    return folder.equals("/") ? "" : folder.substring(1) + "/";
  }
}
