package io.flatbed.plugin.database.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a file of SQL, which SQL Server's tools often save with a byte order mark. */
public final class ScriptFile {
  private ScriptFile() {}

  public static String read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new PipelineException(file + ": no such file");
    }
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset encoding = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
      return encoding.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (CharacterCodingException e) {
      throw new PipelineException(file + ": is not UTF-8 text; save it in the encoding UTF-8");
    }
  }
}
