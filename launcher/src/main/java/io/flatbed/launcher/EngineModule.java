package io.flatbed.launcher;

import com.google.inject.AbstractModule;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.run.DatabaseTurns;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.Secrets;
import io.flatbed.core.support.StopSignal;
import io.flatbed.core.support.Warnings;
import java.time.Clock;
import java.time.ZoneId;
import org.slf4j.LoggerFactory;

/** Wires what lasts as long as the process. */
public final class EngineModule extends AbstractModule {
  private final Installation installation;
  private final Terminal terminal;

  public EngineModule(Installation installation, Terminal terminal) {
    this.installation = installation;
    this.terminal = terminal;
  }

  @Override
  protected void configure() {
    bind(Installation.class).toInstance(installation);
    bind(Terminal.class).toInstance(terminal);
    bind(Warnings.class).toInstance(terminal);
    bind(Secrets.class).toInstance(terminal.secrets());
    bind(StopSignal.class);
    bind(SortBudget.class);
    bind(DatabaseTurns.class);
    bind(Clock.class).toInstance(Clock.system(ZoneId.systemDefault()));
    bind(CrashPoints.class)
        .toInstance(point -> LoggerFactory.getLogger(CrashPoints.class).debug(point));
  }
}
