package io.flatbed.api.store;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** One file on its way to a {@link RemoteStore}. It outlasts the process. */
public interface Upload {

  /** The path that the file is to have. */
  String target();

  /** What no other upload is called. It is fit to be the name of a hidden file. */
  String id();

  /** How many bytes it has. */
  long size();

  /** Opens a range of its bytes. The caller closes the stream. */
  InputStream open(long offset, long length) throws IOException;

  /** Keeps a note for later calls, durably, in place of any earlier one. */
  void note(String text) throws IOException;

  /** The latest note. */
  Optional<String> noted();

  /** To call just before the request that publishes it, and after any that only look. */
  void noteTry() throws IOException;

  /** Whether an earlier {@link RemoteStore#publish} made such a request, and got no answer. */
  boolean wasTried();
}
