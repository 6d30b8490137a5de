package io.flatbed.core.config;

import com.google.common.collect.Maps;
import io.flatbed.api.option.DatePattern;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** The placeholders of one delivery. */
public final class DeliveryValues implements Placeholders {
  private final Workspace workspace;
  private final String delivery;
  private final OffsetDateTime time;
  private final Map<String, String> data;

  /**
   * The data is what comes from the delivery itself: its file's name, and what its source defines.
   */
  public DeliveryValues(
      Workspace workspace, String delivery, OffsetDateTime time, Map<String, String> data) {
    this.workspace = workspace;
    this.delivery = delivery;
    this.time = time;
    this.data = new ConcurrentSkipListMap<>(data);
  }

  /** The same delivery's values, with other data. */
  public DeliveryValues with(Map<String, String> otherData) {
    return new DeliveryValues(workspace, delivery, time, otherData);
  }

  /** The same, with another file's placeholders in place of the first's. */
  public DeliveryValues ofFile(Map<String, String> ofItsName) {
    DeliveryValues other = with(Maps.filterKeys(data, name -> !name.startsWith("file.")));
    other.data.putAll(ofItsName);
    return other;
  }

  public void define(String name, String value) {
    data.put(name, value);
  }

  /** A copy of the data, to be stored. */
  public Map<String, String> data() {
    return new TreeMap<>(data);
  }

  @Override
  public String value(String name) {
    if (SettingValues.covers(name)) {
      return workspace.settings().of(name);
    } else if (name.startsWith("time:")) {
      return DatePattern.parse(name.substring("time:".length())).formatter().format(time);
    } else if (name.equals("delivery")) {
      return delivery;
    } else if (name.equals(CORRECTS)) {
      return data.getOrDefault(name, "");
    }
    String value = data.get(name);
    if (value == null) {
      throw new PipelineException(
          "${" + name + "} has no value in this delivery; " + Spelling.hint(name, data.keySet()));
    }
    return value;
  }

  @Override
  public Path path(Template template, Map<String, String> own) {
    // Data cannot name a connection.
    boolean isRemote =
        RemotePath.connectionOf(PathNames.fixedStart(template, workspace.settings())).isPresent();
    String path =
        template.fill(
            name -> {
              String value = own.get(name);
              if (value != null) {
                return FileNames.escape(value);
              }
              // The parts of a real file's name stay as they are, where they can.
              if (FilesOptions.PARTS_OF_A_NAME.contains(name) && !value(name).matches("\\.+")) {
                return isRemote
                    ? FileNames.inOtherStore(value(name))
                    : FileNames.onLocalDisk(value(name));
              }
              return data.containsKey(name) ? FileNames.escape(value(name)) : value(name);
            });
    return isRemote ? workspace.paths().resolve(path) : workspace.paths().local(path);
  }
}
