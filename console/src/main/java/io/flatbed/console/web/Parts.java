package io.flatbed.console.web;

import io.flatbed.console.access.Accounts;
import io.flatbed.console.access.AuditLog;
import io.flatbed.console.access.LoginLink;
import io.flatbed.console.access.Sessions;
import io.flatbed.console.access.Site;
import io.flatbed.console.draft.Checker;
import io.flatbed.console.draft.Drafts;
import io.flatbed.console.draft.Loader;
import io.flatbed.console.work.Background;
import io.flatbed.console.work.Errands;
import io.flatbed.console.work.Feeds;
import io.flatbed.console.work.RejectCache;
import io.flatbed.console.work.StatusCache;
import io.flatbed.engine.Engine;

/** What all requests share. */
public record Parts(
    String project,
    Engine engine,
    Site site,
    Accounts accounts,
    Sessions sessions,
    LoginLink link,
    AuditLog audit,
    Background background,
    Feeds feeds,
    StatusCache statuses,
    Errands errands,
    RejectCache rejects,
    Drafts drafts,
    Checker checker,
    Loader loader) {}
