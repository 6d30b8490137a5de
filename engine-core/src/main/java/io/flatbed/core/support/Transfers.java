package io.flatbed.core.support;

import io.flatbed.engine.RunListener;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** Tells a run's listener of the files that are being fetched, sent or decrypted. */
public final class Transfers {
  private final RunListener listener;
  private final AtomicLong moved = new AtomicLong();

  public Transfers(RunListener listener) {
    this.listener = listener;
  }

  /** The bytes of all so far, which grows for as long as one gets on. */
  public long moved() {
    return moved.get();
  }

  public Transfer begin(Path file, long bytes) {
    return new Transfer(file, bytes);
  }

  /** One file. Closing it ends the showing. */
  public final class Transfer implements AutoCloseable {
    private final AtomicLong position = new AtomicLong();
    private final Runnable ended;

    private Transfer(Path file, long bytes) {
      ended = listener.transferring(file, bytes, position::get);
    }

    public InputStream counting(InputStream in) {
      return new ProxyInputStream(in) {
        @Override
        protected void afterRead(int count) {
          add(Math.max(count, 0));
        }
      };
    }

    public OutputStream counting(OutputStream out) {
      return new ProxyOutputStream(out) {
        @Override
        protected void afterWrite(int count) {
          add(count);
        }
      };
    }

    private void add(int count) {
      position.addAndGet(count);
      moved.addAndGet(count);
    }

    @Override
    public void close() {
      ended.run();
    }
  }
}
