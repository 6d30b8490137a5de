package io.flatbed.plugin.ssis.model;

import java.util.List;

/**
 * One package, with what its project gives it.
 *
 * @param root the package as a container, whose variables include all parameters
 * @param configurations the settings of each that is in force
 */
public record SsisPackage(
    Task root, List<ConnectionManager> connections, List<Settings> configurations) {}
