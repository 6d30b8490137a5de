# Five groups of Salesperson, Sales and Units become one row each. A sixth group would need no edit.
#
#   flatbed run examples/unpivot-sales/pipeline.yaml

files: {path: inbox/*.csv, settle: 0s}

source: csv

steps:
  - unpivot:
      keep: [Date, Type]
      key: SEQ
      values: [Salesperson, Sales, Units]
      empty: drop
  - map-headers:
      columns:
        Date: {type: date, format: M/d/yyyy}
        Type: text
        SEQ: integer
        Salesperson: {type: text, required: true}
        Sales: decimal(12,2)
        Units: integer

sinks:
  - csv: {path: "out/${file.stem}-rows.csv"}
