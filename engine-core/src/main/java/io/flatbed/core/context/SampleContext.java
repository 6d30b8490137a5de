package io.flatbed.core.context;

import io.flatbed.api.Environment;
import io.flatbed.api.Input;
import io.flatbed.api.Layout;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Remarks;
import io.flatbed.api.Source;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Formats;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.convert.Converters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a source gets when a command only looks at a file: no delivery, and scratch files in the
 * system's folder.
 */
sealed class SampleContext extends ScratchContext permits CheckContext {

  private final PassRemarks remarks = new PassRemarks();
  private final Converters converters;

  SampleContext(Environment run, Formats formats) {
    super(run);
    converters = new Converters(formats, null);
  }

  /** Closing the reader frees all that the source took. */
  RecordReader open(Source source, Input input) throws IOException {
    RecordReader reader;
    try {
      reader = scope.own(source.open(input, this));
    } catch (IOException | RuntimeException e) {
      scope.close();
      throw e;
    }
    return new RecordReader() {
      @Override
      public Schema schema() {
        return reader.schema();
      }

      @Override
      public @Nullable Records next() throws IOException {
        return reader.next();
      }

      @Override
      public Optional<String> delimiter() {
        return reader.delimiter();
      }

      @Override
      public void close() {
        scope.close();
      }
    };
  }

  @Override
  public String delivery() {
    return "sample";
  }

  @Override
  public boolean isDryRun() {
    return true;
  }

  @Override
  public Placeholders placeholders() {
    throw noDelivery();
  }

  @Override
  public void define(String placeholder, String value) {}

  @Override
  public void countAsContent(String text) {}

  @Override
  public Converter converter(Column from, Conversion to) {
    return converters.converter(from, to);
  }

  @Override
  public char decimalMark() {
    return '.';
  }

  @Override
  public Optional<Layout> verbatim() {
    return Optional.empty();
  }

  @Override
  public Remarks remarks() {
    return remarks;
  }

  @Override
  public OutputFiles outputs() {
    throw noDelivery();
  }

  @Override
  public void enlist(Transaction transaction) {
    throw noDelivery();
  }

  @Override
  protected Path makeFile() throws IOException {
    return Files.createTempFile("flatbed-", null);
  }

  private static PipelineException noDelivery() {
    return new PipelineException("this source needs a delivery, and cannot read a sample");
  }
}
