# The same files by way of a staging table: each record lands there untouched, and is parsed from there.
#
#   flatbed run examples/varying-columns/raw-staging.yaml
#   flatbed sql examples/varying-columns/raw-staging.yaml "select line, record from participants_raw"

files:
  path: inbox/*.csv
  order: name
  settle: 0s # The samples are complete; a real inbox keeps the default.

source:
  raw-staging: {table: participants_raw, keep: always, retain: 30d}

formats:
  dates: month-first

steps:
  - map-headers:
      strip: ["(Y or N)"]
      columns:
        customer_num: {type: integer, required: true, aliases: [contract_num]}
        first_name: text(50)
        last_name: {type: text(50), required: true}
        address: text(100)
        zip: text(10)
        birth_date: date
        us_veteran: boolean
        homeowner: boolean

sinks:
  - table: {name: participants_current, create: true, mode: upsert, key: [customer_num]}
