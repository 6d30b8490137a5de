package io.flatbed.plugin.ssis.draft;

/** A way in which the project differs from SSIS on purpose. */
public enum Difference {
  BY_NAME(
      "Columns are found by their headers, where SSIS went by position. Columns in another order"
          + " load rightly, a renamed one rejects the file, and a missing one is empty and reported"
          + " as drift."),
  FIXED_WIDTH(
      "The spaces around a fixed-width field are taken off, and a line of another length is a bad"
          + " row."),
  EMPTY_DATE("An empty date or time stays null, where SSIS made one up."),
  EMPTY_CONVERTED("Empty text converts to null, where SSIS took it for an error."),
  EXTRA_DECIMALS(
      "Decimals beyond the type's are cut off text, and rounded off a float or an amount of money."
          + " SSIS may differ in that last digit."),
  REAL(
      "A 4-byte float keeps all its digits, except in a column of that type. SSIS kept about"
          + " seven."),
  WORKBOOK(
      "Each cell is read as it is. Excel's driver made null of one whose type was unlike its"
          + " column's first rows."),
  NAMED_RANGE(
      "The named range is read as the sheet of that name. If it is only a part of one, give sheet"
          + " and range."),
  ANY_DATE("The date or time in the file's name is a wildcard, so the file of any day loads."),
  OLD_FOLDER("A file's full path is written as in SSIS: the old folder, and then the file's name."),
  TRIM("Trimming also takes off tabs and no-break spaces."),
  EXACT_NUMBERS(
      "Arithmetic is in exact decimals, so a result may differ from a float's in its last digits."),
  NOW("The current time is when the delivery began, to the second."),
  NUMBER_AS_TEXT(
      "A number, date or time becomes text in Flatbed's one spelling, such as 0.50 or 2024-01-31"
          + " 17:00:00, whatever the locale."),
  READ_ONLY(
      "Whatever the query's procedure changes is rolled back. Call it in a task if it must also"
          + " write."),
  LOOKUP(
      "Keys are compared exactly, but for spaces around them, and a null or empty key matches"
          + " nothing."),
  LOOKUP_CASE(
      "The query's keys are compared by letter case too, where SSIS left that to the database."),
  LOOKUP_FILE(
      "The joined file must be in UTF-8, its quotes are taken off, and an empty field of it is"
          + " null."),
  SORT(
      "Text sorts by code point and nulls come last, where SSIS went by the locale and put nulls"
          + " first."),
  ORDER("Rows are written branch by branch, not in the merged order."),
  REPLACE(
      "The table is emptied in the load's transaction and only when there is something to load, so"
          + " its identity does not start anew. An input with no rows is rejected."),
  TOGETHER(
      "All the files are one delivery, which loads or is rejected as one. A second copy of a file's"
          + " content is left out."),
  IDLE_LOOP(
      "Its loop sets no variable, so SSIS loaded this one file again for each file in the folder."
          + " Here it loads once. If the loop's files were meant, give files their mask."),
  TRIGGERS("Triggers fire and constraints are checked, which the fast load passed over."),
  NULL_DEFAULT(
      "A null stays null, where the fast load gave it the column's default, if there is one."),
  UPDATE("A row whose key the table lacks is a bad row, where the command changed nothing."),
  UPSERT("Rows with one key are one row, the last. Keys are compared by the database."),
  OUTPUT(
      "Numbers, dates and booleans are written in Flatbed's one spelling, such as 0.50 and true. A"
          + " value that would break the file's layout is a bad row."),
  NEW_WORKBOOK(
      "The workbook is written anew as .xlsx, where SSIS added rows to one that was there."),
  OWN_OUTPUT("Another pipeline writes a file of that name, so this one has a name of its own."),
  OWN_INBOX(
      "Another pipeline reads files of that name from another folder, so these have a folder of"
          + " their own in inbox."),
  NO_DESTINATION(
      "The data flow has no destination. Its rows go to a file in out, as a data viewer would have"
          + " shown them."),
  REJECTS(
      "Bad records go to the reject file, or to a table of their own, as they were sent and with"
          + " their problems in words. All bad records do so, also those at which SSIS would have"
          + " failed, and they reach no destination, not even one on another branch."),
  REJECTS_REFUSED(
      "A bad record rejects the whole delivery, since the table is replaced from all files. SSIS"
          + " passed it over."),
  ARCHIVE(
      "The file moves to archive or quarantine in the project. Nothing there is overwritten, and no"
          + " file is deleted."),
  WITH_DELIVERY("It runs with each delivery, and so not when no new file has come."),
  AFTER_NEEDS(
      "It runs once after something that it needs has loaded, and not at each run. As in SSIS it"
          + " then sees all rows of its tables, also those that it saw before; archive the files"
          + " that have loaded if they are not to be staged again."),
  COMPLETION("It is held if what it needs has failed, where SSIS ran it all the same."),
  MAIL(
      "The mail goes by STARTTLS, without the Windows login. One about a failure also says what"
          + " went wrong."),
  PROCESS(
      "The program runs from the folder feeds, with no shell, on the machine that runs Flatbed."),
  STORED_VALUE(
      "The stored value of a parameter is written in. Edit it if your environment gave another."),
  CONFIGURATION("Its configurations are not read. Check the connections and values against them."),
  ENCRYPTION(
      "The connection is encrypted, and the server's certificate is checked. The manual's page on"
          + " databases says how to trust one, and how to log in as a Windows account."),
  TRANSACTION("Each pipeline has a transaction of its own, and none spans several."),
  TRIAL_QUIET("A trial sends no mail and runs no program, so this is left out."),
  TRIAL_ONE_DATABASE("In a trial, tables of one name in different databases are one table."),
  TRIAL_SQL(
      "This T-SQL may not run on the embedded database, or may use tables that the package does not"
          + " describe.");

  private final String text;

  Difference(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }
}
