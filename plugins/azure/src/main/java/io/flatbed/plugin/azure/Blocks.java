package io.flatbed.plugin.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.Block;
import com.azure.storage.blob.models.BlockListType;
import com.azure.storage.blob.options.BlockBlobCommitBlockListOptions;
import com.azure.storage.blob.options.BlockBlobStageBlockOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;

/** An upload as blocks of its target, which nobody sees until their list is committed. */
record Blocks(Container container, Upload upload) {
  /** The metadata by which a blob is known to be this upload. */
  private static final String ID = "flatbed_upload";

  private static final long SMALLEST = 4 << 20;
  private static final int MOST = 50_000;

  void stage() throws IOException {
    List<String> ids = ids();
    for (int block = 0; block < ids.size(); block++) {
      String id = ids.get(block);
      try (InputStream in = upload.open(block * size(), size())) {
        BinaryData bytes = BinaryData.fromBytes(in.readAllBytes());
        Requests.send(
            () ->
                blob()
                    .stageBlockWithResponse(
                        new BlockBlobStageBlockOptions(id, bytes), null, Context.NONE));
      }
    }
  }

  RemoteStore.Published commit(RemoteStore.Replacing replacing) throws IOException {
    if (upload.wasTried() && isPublished()) {
      return RemoteStore.Published.DONE;
    }
    FileVersion replaced = replacing.version();
    BlockBlobCommitBlockListOptions commit =
        new BlockBlobCommitBlockListOptions(ids())
            .setMetadata(Map.of(ID, upload.id()))
            .setRequestConditions(
                replaced != null
                    ? Container.being(replaced)
                    : new BlobRequestConditions()
                        .setIfNoneMatch(replacing.anything() ? null : "*"));
    upload.noteTry();
    try {
      Requests.send(() -> blob().commitBlockListWithResponse(commit, null, Context.NONE));
      return RemoteStore.Published.DONE;
    } catch (Requests.ChangedException e) {
      // After a lost answer, ours may have been there and been replaced.
      return isPublished()
          ? RemoteStore.Published.DONE
          : upload.wasTried() && !isStaged()
              ? RemoteStore.Published.UNKNOWN
              : RemoteStore.Published.TAKEN;
    } catch (NoSuchFileException e) {
      // Deleting the blob that was to be replaced drops the blocks too.
      return upload.wasTried() && !replacing.equals(RemoteStore.Replacing.NOTHING)
          ? RemoteStore.Published.UNKNOWN
          : RemoteStore.Published.GONE;
    }
  }

  private boolean isPublished() throws IOException {
    try {
      return container
          .properties(upload.target())
          .filter(blob -> upload.id().equals(blob.getMetadata().get(ID)))
          .isPresent();
    } catch (AccessDeniedException mayOnlyWrite) {
      return false;
    }
  }

  private boolean isStaged() throws IOException {
    try {
      Set<String> ids = Set.copyOf(ids());
      return Requests.send(() -> blob().listBlocks(BlockListType.UNCOMMITTED))
          .getUncommittedBlocks()
          .stream()
          .map(Block::getName)
          .anyMatch(ids::contains);
    } catch (NoSuchFileException | AccessDeniedException e) {
      return false;
    }
  }

  /** All of a blob's must be equally long, so they are UUIDs as Azure's own tools make. */
  private List<String> ids() {
    return LongStream.range(0, (upload.size() + size() - 1) / size())
        .mapToObj(block -> UUID.nameUUIDFromBytes((upload.id() + " " + block).getBytes(UTF_8)))
        .map(id -> Base64.getEncoder().encodeToString(id.toString().getBytes(UTF_8)))
        .toList();
  }

  private long size() {
    return Math.max(SMALLEST, upload.size() / MOST + 1);
  }

  private BlockBlobClient blob() {
    return container.blob(upload.target());
  }
}
