package io.flatbed.plugin.ssis.control;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.model.ConnectionManager;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.scope.ConnectionString;
import io.flatbed.plugin.ssis.scope.Passwords;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Send Mail Task and Execute Process Task. */
final class Notices {
  private static final Pattern ADDRESS = Pattern.compile("[\\w.+'-]+@[\\w-]+(\\.[\\w-]+)*");
  private static final Pattern ARGUMENT =
      Pattern.compile("(?:\\$\\{[^}]*+}|[^\\s\"]|\"[^\"]*+\"?)++");
  private static final Pattern SHELL =
      Pattern.compile("(?i)(cmd|powershell|pwsh|sh|bash)(\\.exe)?|.*\\.(bat|cmd)");

  private Notices() {}

  static Action mail(Task task, Scope scope, boolean ofFailure) {
    Settings settings =
        scope.settle(task.settings(), "Subject", "MessageSource", "FileAttachments");
    ConnectionManager server = scope.connection(List.of(settings.text("SMTPServer")));
    String host =
        Scope.constant(
            server.settings().expressions().containsKey("SmtpServer")
                ? scope.text(server.settings(), "SmtpServer")
                : ConnectionString.parse(scope.text(server.settings(), "ConnectionString"))
                    .get("smtpserver"),
            "server");
    List<String> from = addresses(settings.text("FromLine"));
    List<String> to = addresses(settings.text("ToLine"));
    if (!host.matches("[\\w.-]+")
        || from.size() != 1
        || to.isEmpty()
        || !settings.text("BCCLine").isBlank()
        || settings.text("MessageSourceType").equals("FileConnection")) {
      throw new Obstacle(
          task.title(),
          "it has blind copies, its text in a file, or no server, sender or recipient; write it as"
              + " email");
    }
    Options options =
        Options.of("host", host)
            .with("port", 25)
            .with("from", from.get(0))
            .with("to", to)
            .withAny("cc", addresses(settings.text("CCLine")));
    addText(options, "subject", () -> scope.text(settings, "Subject"), ofFailure);
    addText(
        options,
        "body",
        () ->
            settings.text("MessageSourceType").equals("Variable")
                ? scope.value(settings.text("MessageSource")).text()
                : scope.text(settings, "MessageSource"),
        ofFailure);
    scope.differs(Difference.MAIL);
    return new Action.Notice(
        new Step("email", options), scope.text(settings, "FileAttachments").toString());
  }

  /** The mail of a failure says by itself what SSIS had from its system variables. */
  private static void addText(
      Options options, String key, Supplier<Template> text, boolean mayLack) {
    try {
      String given = Texts.spell(Passwords.refuseIn(text.get())).replace("\r\n", "\n").strip();
      if (given.contains("${env:")) {
        throw new Obstacle("A password in the text", "its text holds a secret; write it without");
      }
      options.withIf(!given.isEmpty(), key, Template.parse(given));
    } catch (Obstacle obstacle) {
      if (!mayLack) {
        throw obstacle;
      }
    }
  }

  private static List<String> addresses(String line) {
    return ADDRESS.matcher(line).results().map(MatchResult::group).toList();
  }

  static Action command(Task task, Scope scope) {
    Settings settings = scope.settle(task.settings(), "Arguments");
    String program = settings.text("Executable");
    String name = Texts.lastName(Texts.literal(program)).toString();
    Template line = scope.text(settings, "Arguments");
    if ((name + " " + line).matches("(?is).*\\b(net(\\.exe)? +use)\\b.*")) {
      throw Passwords.obstacle();
    }
    if (program.isBlank()
        || !task.outputs().isEmpty()
        || !settings.text("StandardInputVariable").isEmpty()
        || settings.number("SuccessValue") != 0
        || !settings.text("WorkingDirectory").isBlank()) {
      throw new Obstacle(
          task.title(),
          "it has a working folder, an exit code or a variable of its own; wrap it in a script, and"
              + " run that as a command");
    } else if (line.placeholders().contains("file.name")
        && (SHELL.matcher(name).matches() || line.toString().contains("\\${file.name}"))) {
      throw new Obstacle(
          task.title(),
          "it is given a file's old path, or gives a shell a file's name; write it as a command,"
              + " with the path in the project");
    }
    List<Object> run = new ArrayList<>(List.of(Passwords.refuseIn(program)));
    Pattern passwordFlag =
        Pattern.compile(
            "(?i:[-/]{1,2}(?:password|pass|passphrase|pwd|pw)\\b[=:]?)|-P(?![a-z]{3})"
                + (name.matches("(?i)(7z|.*rar|mysql).*") ? "|-p" : "")
                + (name.matches("(?i)curl.*") ? "|-u|--user" : ""));
    boolean isPassword = false;
    for (String given :
        ARGUMENT
            .matcher(Texts.spell(line))
            .results()
            .map(argument -> argument.group().replace("\"", ""))
            .toList()) {
      Matcher flag = passwordFlag.matcher(given);
      Template secret = Naming.secret(task.name() + "_password");
      boolean hasFlag = flag.lookingAt();
      if (isPassword || (hasFlag && flag.end() < given.length())) {
        run.add(Texts.concat(Texts.literal(isPassword ? "" : flag.group()), secret));
      } else if (given.contains(" ") && passwordFlag.matcher(given).find()) {
        throw Passwords.obstacle();
      } else {
        run.add(Passwords.refuseIn(Template.parse(given)));
      }
      isPassword = !isPassword && hasFlag && flag.end() == given.length();
    }
    scope.differs(Difference.PROCESS);
    return new Action.Notice(new Step("command", Options.of("run", run)), "");
  }
}
