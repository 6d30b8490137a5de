# One reading of the file gives parts of four records, and also a file for each region.
# For a real file, write rows: 1000000 or size: 500MB.
#
#   flatbed run examples/split-large-file/pipeline.yaml

files: {path: inbox/*.csv, settle: 0s}

source: csv

sinks:
  - split: {path: "out/parts/${file.stem}_${part}.csv", rows: 4}
  - split: {path: "out/regions/${file.stem}_${row.region}.csv"}
