package io.flatbed.plugin.sftp;

import io.flatbed.api.store.RemoteStore;
import io.flatbed.api.store.Upload;
import java.io.IOException;

/** One way of getting an output onto a server. The methods are those of {@link RemoteStore}. */
interface Uploads {
  RemoteStore.Staging staging();

  void stage(Upload upload) throws IOException;

  RemoteStore.Published publish(Upload upload, RemoteStore.Replacing replacing) throws IOException;

  void discard(Upload upload) throws IOException;
}
