/**
 * The extension points, and the doors through which a step reaches the engine.
 *
 * <p>A step is a record marked {@link io.flatbed.api.Step} that implements {@link
 * io.flatbed.api.Source}, {@link io.flatbed.api.Transform}, {@link io.flatbed.api.Validator},
 * {@link io.flatbed.api.Sink} or {@link io.flatbed.api.Notifier}. Its components are its YAML
 * options. The engine makes the record once, when it reads the pipeline, and binds it afresh for
 * each <em>pass</em> over a delivery. A delivery takes more than one pass when bad records come to
 * light late: the engine then discards what the sinks hold and starts again without those records.
 */
@NullMarked
package io.flatbed.api;

import org.jspecify.annotations.NullMarked;
