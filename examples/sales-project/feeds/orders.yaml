name: orders
needs: [customers]
due: 0 7 * * mon-fri

files:
  path: ${var:root}/inbox/orders_*.csv
  match: orders_(?P<shop>[a-z]+).*

# Each shop writes dates and amounts in its own way.
senders: {file: ../shared/shops.csv, key: shop}
formats:
  dates: ${sender.dates}
  decimal: ${sender.decimal}

source: csv
steps:
  - map-headers:
      columns:
        customer: !include ../shared/customer-code.yaml
        ordered: date
        amount: decimal(9,2)
  - lookup: {table: customers, match: {code: customer}, take: {name: name}}
  - set: {shop: "${file.shop}"}
sinks:
  - table: {name: orders, create: true}
