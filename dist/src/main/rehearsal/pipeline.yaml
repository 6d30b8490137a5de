# The start script runs this to learn which classes a run needs. It touches only its own folder.
files: {path: "*.csv", archive: done/, settle: 0s}
source: csv
steps:
  - unpivot: {keep: [id, day, seen, flag], key: k, values: [name, amount]}
  - map-headers:
      columns: {id: integer, day: date, seen: timestamp, flag: boolean, k: text, name: text(9), amount: "decimal(9,2)"}
  - check: {id: {required: true, min: 0}}
  - filter: id > 0
sinks:
  - csv: {path: "out/${file.stem}_${time:yyyy}.csv"}
  - split: {path: "out/${part}.csv", size: 1MB}
  - table: {name: rehearsal, create: true}
