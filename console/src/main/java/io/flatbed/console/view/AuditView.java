package io.flatbed.console.view;

import io.flatbed.console.access.AuditLog;
import java.util.List;

/** The latest lines of the audit log that someone may see. */
public record AuditView(List<AuditLog.Entry> entries) {}
