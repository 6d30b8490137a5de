# Suppliers send "the same" file of participants, each in its own way. All load into one table.
#
#   flatbed run examples/varying-columns/pipeline.yaml
#   flatbed sql examples/varying-columns/pipeline.yaml "select * from participants"

files:
  path: inbox/*.csv
  order: name
  settle: 0s # The samples are complete; a real inbox keeps the default.

source: csv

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
  - table: {name: participants, create: true}
