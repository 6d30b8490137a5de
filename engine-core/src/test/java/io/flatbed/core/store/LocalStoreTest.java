package io.flatbed.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.spy;

import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.core.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest {
  private Path hidden;
  private Path target;
  private List<StagedFile> sealed;

  @BeforeEach
  void sealAnOutput(@TempDir Path folder) throws IOException {
    Store store = new LocalStore(new Disk(), point -> {});
    hidden = folder.resolve("hidden");
    target = folder.resolve("target");
    Files.writeString(store.create(hidden), "ours");
    sealed =
        store.seal(List.of(new StagedFile(hidden, target, StagedFile.IfTaken.FAIL, null, null)));
  }

  @Test
  void aFileThatTakesTheNameAtTheLastInstantIsNotReplaced() throws IOException {
    Disk disk = spy(new Disk());
    doAnswer(
            call -> {
              Files.writeString(target, "theirs");
              return call.callRealMethod();
            })
        .when(disk)
        .renameIfFree(hidden, target);

    assertThatThrownBy(() -> new LocalStore(disk, point -> {}).publish(sealed, List.of(), false))
        .hasMessageContaining("exists with other content");
    assertThat(target).hasContent("theirs");
  }

  @Test
  void anOutputThatItsReceiverMayHaveTakenIsNotPublishedAgain() throws IOException {
    Object changed = Files.getAttribute(hidden, "unix:ctime");
    while (Files.getAttribute(hidden, "unix:ctime").equals(changed)) {
      Files.delete(Files.createLink(target, hidden));
    }

    assertThatThrownBy(
            () -> new LocalStore(new Disk(), point -> {}).publish(sealed, List.of(), true))
        .hasMessageContaining("may have been published");
    assertThat(target).doesNotExist();
  }
}
