# For a team that keeps its stored procedure: the file goes into an all-text import table, and the
# procedure runs in the same transaction. If it throws 50000 or above, nothing is loaded.
#
#   ETL_PASSWORD=... flatbed run examples/checklist-import/sqlserver.yaml --var server=db.example.com

files:
  path: inbox/*.csv
  archive: archive/${file.stem}_${time:yyyy_MM_dd_HH_mm}.csv
  archive-copy: true # Leaves the sample in place; without this line, the file moves.

source: csv

steps:
  - map-headers:
      columns:
        checklist: {type: text, required: true}
        checklist_group: {type: text, required: true}
        section: {type: text, required: true}
        field: {type: text, required: true}
        field_type: text
        document: text

sinks:
  - table:
      connection: warehouse
      name: dbo.ChecklistImport
      create: true
      before: DELETE FROM dbo.ChecklistImport
      after: EXEC dbo.ImportChecklists @FileName = ${file.name}

rejects:
  path: rejects/BadData_${time:yyyy_MM_dd_HH_mm}.csv

notify:
  - email: {host: mail.example.com, from: feeds@example.com, to: [business@example.com]}

connections:
  warehouse:
    url: jdbc:sqlserver://${var:server};databaseName=ETL
    user: etl
    password: ${env:ETL_PASSWORD}
