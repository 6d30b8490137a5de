package io.flatbed.core.config;

import io.flatbed.core.config.yaml.Node;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lays a pipeline over its project's {@code defaults}. */
final class Defaults {

  private static final List<String> BY_OPTION = List.of("files", "formats", "limits", "rejects");
  private static final List<String> OF_A_FLOW = List.of("source", "steps");

  private Defaults() {}

  /** Connections are laid over each other by {@link Connections}. */
  static Node.Mapping under(Node.Mapping own, Node.Mapping defaults) {
    boolean hasOneFlow = own.find("run").isEmpty() && own.find("parts").isEmpty();
    Node.Mapping all = own;
    for (Node.Entry given : defaults.without("connections").entries()) {
      Optional<Node.Entry> over = own.find(given.key());
      if (over.isEmpty() && (hasOneFlow || !OF_A_FLOW.contains(given.key()))) {
        all = all.with(given);
      } else if (over.isPresent()) {
        all = all.with(new Node.Entry(over.get().place(), given.key(), merged(over.get(), given)));
      }
    }
    return all;
  }

  private static Node merged(Node.Entry own, Node.Entry given) {
    if (own.key().equals("notify")) {
      return new Node.Sequence(
          own.place(), Stream.concat(items(given.value()), items(own.value())).toList());
    } else if (BY_OPTION.contains(own.key())
        && longhand(own) instanceof Node.Mapping over
        && longhand(given) instanceof Node.Mapping base) {
      Node.Mapping all = over;
      for (Node.Entry option : base.entries()) {
        all = over.find(option.key()).isPresent() ? all : all.with(option);
      }
      return all;
    }
    return own.value();
  }

  static Node longhand(Node.Entry section) {
    return section.key().equals("files") && section.value() instanceof Node.Scalar glob
        ? new Node.Mapping(glob.place(), List.of(new Node.Entry(section.place(), "path", glob)))
        : section.value();
  }

  private static Stream<Node> items(Node node) {
    return node instanceof Node.Sequence list ? list.items().stream() : Stream.of(node);
  }
}
