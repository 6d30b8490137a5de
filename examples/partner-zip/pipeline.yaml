# A partner sends customers and their orders in one zip. All of it loads, or none.
#
#   flatbed preview examples/partner-zip/pipeline.yaml
#   flatbed run examples/partner-zip/pipeline.yaml

files:
  path: inbox/*.zip
  ignore: [readme.txt]
  settle: 0s # The sample is complete; a real inbox keeps the default.

rejects: {table: bad_records}

parts:
  - entry: customers.csv
    source: csv
    steps:
      - map-headers:
          columns: {code: text(10), name: text(60), region: text(20)}
      - lookup: {table: regions, match: {name: region}, take: {region_id: id}, missing: create}
    sinks:
      - table:
          name: customers
          create: tables.sql
          mode: upsert
          key: [code]
          columns: {code: code, name: name, region_id: region_id}

  - entry: orders_*.csv
    source: csv
    steps:
      - map-headers:
          columns: {order_no: integer, customer: text(10), amount: "decimal(9,2)"}
      - lookup: {table: customers, match: {code: customer}, take: {name: name}}
    sinks:
      - table:
          name: orders
          key: [order_no]
          columns: {order_no: order_no, customer: customer, amount: amount}
      - csv:
          path: out/${file.stem}_review.csv
          when: amount >= 1000
      - csv:
          path: out/${file.stem}_totals.csv
          steps:
            - aggregate: {by: [name], columns: {orders: COUNT(), total: SUM(amount)}}
            - sort: [total desc]
