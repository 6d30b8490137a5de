package io.flatbed.engine;

import java.util.List;

/** What a set of plugins offers. Asking opens them all. */
public interface StepCatalog {
  /** Every step, by plugin and name. */
  List<StepDescriptor> steps();

  /** The steps that are commands. */
  List<CommandDescriptor> commands();

  /** A sentence for each plugin that is broken, with its file and the remedy. */
  List<String> warnings();

  /** The JSON Schema of a pipeline, for editors. */
  String jsonSchema();

  /** Every section, step and option, as a page of Markdown. */
  String reference();
}
