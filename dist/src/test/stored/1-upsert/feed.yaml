name: prices
files: {path: inbox/*.csv, order: name}
source: csv
sinks: [{table: {name: prices, mode: upsert, key: [id], create: true}}]
