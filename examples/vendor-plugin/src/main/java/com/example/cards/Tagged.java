package com.example.cards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.util.List;

@Step(
    name = "tagged",
    doc = "Reads records of \"tag: value\" lines, with a blank line between them.")
public record Tagged(@Option("The tags, which become the columns.") List<String> tags)
    implements Source {
  public Tagged {
    if (tags.isEmpty()) {
      throw new IllegalArgumentException("needs tags, such as tags: [order, amount]");
    }
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    return new TaggedReader(
        new LineNumberReader(new InputStreamReader(input.openText(UTF_8), UTF_8)), tags);
  }
}
