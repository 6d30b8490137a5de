name: stored
files: {path: inbox/*.csv, archive: done/}
source: {raw-staging: {table: staged, keep: always, retain: 36500d}}
sinks: [{table: notes}, {csv: "out/${file.name}"}]
