package io.flatbed.dist.support;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a package in the format of 2014 and later, with just the parts that a test names. */
public final class Dtsx {
  private static final String ROOT =
      "xmlns:DTS='www.microsoft.com/SqlServer/Dts'"
          + " xmlns:SQLTask='www.microsoft.com/sqlserver/dts/tasks/sqltask'";

  private final List<String> connections = new ArrayList<>();
  private final List<String> variables = new ArrayList<>();
  private final List<String> tasks = new ArrayList<>();
  private final List<String> constraints = new ArrayList<>();

  /** It has the connection {@code Db}. */
  public Dtsx() {
    connection(
        "Db",
        "OLEDB",
        "",
        "DTS:ConnectionString='Data Source=db.example.com\\ETL;User ID=etl;Password=hunter2;Initial"
            + " Catalog=Sales;Provider=SQLNCLI11.1;'>");
  }

  public static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace("'", "&apos;")
        .replace("\n", "&#xA;");
  }

  /** The details end the opening tag of its data. */
  public Dtsx connection(String name, String type, String expression, String details) {
    connections.add(
        "<DTS:ConnectionManager DTS:ObjectName='%s' DTS:CreationName='%s'>%s<DTS:ObjectData><DTS:ConnectionManager %s</DTS:ConnectionManager></DTS:ObjectData></DTS:ConnectionManager>"
            .formatted(
                name,
                type,
                expression.isEmpty() ? "" : expression("ConnectionString", expression),
                details));
    return this;
  }

  /** A path that starts with an at sign is an expression. */
  public Dtsx flatFile(
      String name, String path, String delimiter, String attributes, String... columns) {
    return connection(
        name,
        "FLATFILE",
        path.startsWith("@") ? path : "",
        "DTS:Format='Delimited' DTS:ConnectionString='%s' %s><DTS:FlatFileColumns>%s</DTS:FlatFileColumns>"
            .formatted(
                escaped(path),
                attributes,
                IntStream.range(0, columns.length)
                    .mapToObj(
                        index ->
                            "<DTS:FlatFileColumn DTS:ObjectName='%s' DTS:ColumnDelimiter='%s'/>"
                                .formatted(
                                    escaped(columns[index].replaceFirst(":.*", "")),
                                    index == columns.length - 1 ? "_x000D__x000A_" : delimiter))
                    .collect(joining())));
  }

  /** A file with commas and a header, in the code page 1252, with no qualifier. */
  public Dtsx csv(String name, String path, String... columns) {
    return flatFile(
        name,
        path,
        "_x002C_",
        "DTS:LocaleID='1033' DTS:ColumnNamesInFirstDataRow='True'"
            + " DTS:TextQualifier='_x003C_none_x003E_' DTS:CodePage='1252'",
        columns);
  }

  public Dtsx variable(String name, int type, String value, String expression) {
    variables.add(
        "<DTS:Variable DTS:Namespace='User' DTS:ObjectName='%s' DTS:EvaluateAsExpression='%s' DTS:Expression='%s'><DTS:VariableValue DTS:DataType='%d'>%s</DTS:VariableValue></DTS:Variable>"
            .formatted(name, !expression.isEmpty(), escaped(expression), type, escaped(value)));
    return this;
  }

  /** Adds tasks that run in this order, and writes them in the opposite one. */
  public Dtsx then(String... inOrder) {
    tasks.addAll(reversed(inOrder));
    constraints.add(chain(inOrder));
    return this;
  }

  /** Adds a task that follows one that is there, with the constraint's further attributes. */
  public Dtsx after(String earlier, String attributes, String task) {
    tasks.add(task);
    constraints.add(constraint(earlier, idOf(task), attributes));
    return this;
  }

  public String text() {
    return "<?xml version='1.0'?>\n<DTS:Executable %s DTS:ExecutableType='Microsoft.Package' DTS:ObjectName='Package' DTS:LocaleID='1033'><DTS:ConnectionManagers>%s</DTS:ConnectionManagers><DTS:Variables>%s</DTS:Variables>%s</DTS:Executable>"
        .formatted(
            ROOT,
            String.join("\n", connections),
            String.join("\n", variables),
            body(tasks, String.join("", constraints)));
  }

  public static String task(String name, String type, String attributes, String content) {
    return "<DTS:Executable DTS:refId='%s' DTS:ObjectName='%1$s' DTS:ExecutableType='%s' %s>%s</DTS:Executable>"
        .formatted(name, type, attributes, content);
  }

  public static String task(String name, String type, String data) {
    return task(name, "Microsoft." + type, "", "<DTS:ObjectData>" + data + "</DTS:ObjectData>");
  }

  /** Each variable is bound to a parameter or, after {@code =}, to the result. */
  public static String sql(String name, String sql, String... bound) {
    return task(
        name,
        "ExecuteSQLTask",
        "<SQLTask:SqlTaskData SQLTask:Connection='Db' SQLTask:SqlStatementSource='%s' SQLTask:ResultType='ResultSetType_SingleRow'>%s</SQLTask:SqlTaskData>"
            .formatted(
                escaped(sql),
                IntStream.range(0, bound.length)
                    .mapToObj(
                        index ->
                            bound[index].startsWith("=")
                                ? "<SQLTask:ResultBinding SQLTask:ResultName='0' SQLTask:DtsVariableName='User::%s'/>"
                                    .formatted(bound[index].substring(1))
                                : "<SQLTask:ParameterBinding SQLTask:ParameterName='%d' SQLTask:DtsVariableName='User::%s' SQLTask:ParameterDirection='Input'/>"
                                    .formatted(index, bound[index]))
                    .collect(joining())));
  }

  /** It sets the variable {@code File} to each full path in {@code C:\in}. */
  public static String loop(String name, String mask, String... inOrder) {
    return task(
        name,
        "STOCK:FOREACHLOOP",
        "",
        "<DTS:ForEachEnumerator DTS:CreationName='Microsoft.ForEachFileEnumerator'><DTS:ObjectData><ForEachFileEnumeratorProperties><FEFEProperty Folder='C:\\in'/><FEFEProperty FileSpec='%s'/></ForEachFileEnumeratorProperties></DTS:ObjectData></DTS:ForEachEnumerator>%s<DTS:ForEachVariableMappings><DTS:ForEachVariableMapping DTS:VariableName='User::File'/></DTS:ForEachVariableMappings>"
            .formatted(mask, body(reversed(inOrder), chain(inOrder))));
  }

  public static String expression(String property, String expression) {
    return "<DTS:PropertyExpression DTS:Name='%s'>%s</DTS:PropertyExpression>"
        .formatted(property, escaped(expression));
  }

  private static String body(List<String> tasks, String constraints) {
    return "<DTS:Executables>%s</DTS:Executables><DTS:PrecedenceConstraints>%s</DTS:PrecedenceConstraints>"
        .formatted(String.join("\n", tasks), constraints);
  }

  private static String chain(String... tasks) {
    return IntStream.range(1, tasks.length)
        .mapToObj(index -> constraint(idOf(tasks[index - 1]), idOf(tasks[index]), ""))
        .collect(joining());
  }

  private static String constraint(String from, String to, String attributes) {
    return "<DTS:PrecedenceConstraint DTS:From='%s' DTS:To='%s' DTS:LogicalAnd='True' %s/>"
        .formatted(from, to, attributes);
  }

  private static String idOf(String task) {
    return task.replaceFirst("(?s).*?refId='(.*?)'.*", "$1");
  }

  private static List<String> reversed(String... tasks) {
    List<String> list = new ArrayList<>(List.of(tasks));
    Collections.reverse(list);
    return list;
  }
}
