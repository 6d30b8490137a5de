package io.flatbed.dist.support;

import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A suite that runs once on each {@link TestDatabase}. */
@ParameterizedClass(name = "{0}")
@MethodSource(OnDatabase.THOSE + "all")
public abstract class DatabaseTest extends OnDatabase {}
