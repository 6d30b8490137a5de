name: customers
files: ${var:root}/inbox/customers*.csv
source: csv
steps:
  - map-headers:
      columns:
        code: !include ../shared/customer-code.yaml
        name: text(60)
sinks:
  - table: {name: customers, create: true, mode: upsert, key: code}
