package io.flatbed.core.config.yaml;

import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactoryBuilder;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.NodeEvent;

/** Makes parsers that tell the anchor of a plain value too, not only that of a list or mapping. */
@SuppressWarnings("serial") // Never serialized.
final class AnchorAware extends YAMLFactory {
  AnchorAware(YAMLFactoryBuilder settings) {
    super(settings);
  }

  @Override
  protected YAMLParser _createParser(Reader text, IOContext context) {
    return new YAMLParser(
        context, _parserFeatures, _yamlParserFeatures, _loaderOptions, _objectCodec, text) {
      @Override
      public @Nullable String getObjectId() {
        return _lastEvent instanceof NodeEvent node ? node.getAnchor() : null;
      }
    };
  }
}
