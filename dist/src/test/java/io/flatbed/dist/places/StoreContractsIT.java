package io.flatbed.dist.places;

import io.flatbed.dist.support.Product;
import io.flatbed.engine.EngineBuilder;
import io.flatbed.testkit.StoreContract;
import io.flatbed.testkit.TestStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;

/** The local disk and the packaged stores, held to the contract that vendors are given. */
class StoreContractsIT {

  private abstract static class Packaged implements StoreContract {
    @Override
    public EngineBuilder engine() {
      return Product.engine();
    }
  }

  @Nested
  class LocalDisk extends Packaged {
    @Override
    public TestStore emptyStore(Path local) {
      return TestStore.in(local);
    }
  }

  @Nested
  class Sftp extends Packaged {
    @Override
    public TestStore emptyStore(Path local) throws IOException {
      return OpenSsh.plain().emptyStore(local);
    }
  }

  @Nested
  class S3 extends Packaged {
    @Override
    public TestStore emptyStore(Path local) throws IOException {
      return S3Proxy.running().emptyStore(local);
    }
  }

  @Nested
  class Azure extends Packaged {
    @Override
    public TestStore emptyStore(Path local) throws IOException {
      return Azurite.running().emptyStore(local);
    }
  }
}
