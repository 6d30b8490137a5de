package io.flatbed.testkit;

import static io.flatbed.testkit.Trial.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Template;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contracts fail the steps that break them. */
class ContractsTest {
  @TempDir Path folder;

  @Step(name = "credulous", doc = "Reads the same rows from anything.")
  record Credulous() implements Source {
    @Override
    public RecordReader open(Input input, Context context) throws IOException {
      byte[] rows = JsonRows.encode(List.of(row("id"), row("1"), row("2")));
      Input own =
          new Input() {
            @Override
            public InputStream open() {
              return new ByteArrayInputStream(rows);
            }

            @Override
            public InputStream openText(Charset encoding) {
              return open();
            }
          };
      return new JsonRows.Given().open(own, context);
    }
  }

  @Step(name = "hasty", doc = "Adds its rows to a file before the commit.")
  record Hasty() implements Sink {
    @Override
    public List<Effect> effects() {
      return List.of(new FileEffect(Template.parse("declared/${delivery}"), false));
    }

    @Override
    public SinkWriter open(Schema input, Context context) throws IOException {
      context.outputs().stage(context.folder().resolve("undeclared"), true);
      return (batch, rejects) ->
          Files.write(
              context.folder().resolve("ids"),
              IntStream.range(0, batch.size()).mapToObj(batch.columns().get(0)::text).toList(),
              StandardOpenOption.CREATE,
              StandardOpenOption.APPEND);
    }
  }

  private static SinkContract hasty(String name) {
    return new SinkContract() {
      @Override
      public Trial trial() {
        return Trial.of(Hasty.class, "{}");
      }

      @Override
      public List<String> visibleIds(Path folder) throws IOException {
        return Files.readAllLines(folder.resolve("ids"));
      }

      @Override
      public Optional<Map<String, String>> visibleNames(Path folder) {
        return name.isEmpty() ? Optional.empty() : Optional.of(Map.of("0", "", "1", name));
      }
    };
  }

  @Test
  void aSourceMayNotMakeRowsOfNoise() {
    SourceContract source =
        new SourceContract() {
          @Override
          public Trial trial() {
            return Trial.of(Credulous.class, "{}");
          }

          @Override
          public byte[] sample() {
            return new byte[] {1};
          }

          @Override
          public List<List<String>> rows() {
            return List.of(row("id"), row("1"), row("2"));
          }
        };

    assertThatThrownBy(() -> source.makesNoRowsOfBytesThatAreNotOfItsFormat(folder))
        .hasMessageContaining("records made of noise");
  }

  @Test
  void aSinkMayNotWriteTwiceAfterACrash() {
    assertThatThrownBy(() -> hasty("").writesEachRowOnceWhereverItsCommitIsCut(folder))
        .hasMessageContaining("but was: <[0, 0, 1, 1,");
  }

  @Test
  void aSinkMayNotChangeAValue() {
    assertThatThrownBy(() -> hasty("Zo?").writesEveryRowOfSeveralBatchesOnce(folder))
        .hasMessageContaining("the name of 1");
  }

  @Test
  void aSinkMayNotWriteBesideWhatItDeclares() {
    assertThatThrownBy(() -> hasty("").writesOnlyTheFilesThatItDeclares(folder))
        .hasMessageContaining("undeclared is not among");
  }
}
