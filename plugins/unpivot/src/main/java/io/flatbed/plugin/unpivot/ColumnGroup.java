package io.flatbed.plugin.unpivot;

import io.flatbed.api.data.Column;
import java.util.Map;

/** The columns that make one new row, by the name of the value that each holds. */
record ColumnGroup(String key, Map<String, Column> columns) {}
