# A supplier sends its whole catalogue each month, with a sheet for each category.
# Items that it no longer lists are marked, and every change of price is kept.
#
#   flatbed run examples/supplier-prices/pipeline.yaml
#   flatbed sql examples/supplier-prices/pipeline.yaml "select * from prices order by sku, valid_from"

files:
  path: inbox/*.xlsx
  match: prices_(?P<day>.+)\.xlsx
  order: name
  settle: 0s # The samples are complete; a real inbox keeps the default.

source:
  excel: {sheet: "*", skip: 2, cells: {supplier: B1}}

steps:
  - map-headers:
      columns:
        sku: {type: text(10), required: true}
        description: text(80)
        price: {type: "decimal(9,2)", required: true}
  - set: {supplier: "${cell.supplier}", category: "${input}"}

sinks:
  - table:
      name: items
      create: tables.sql
      mode: upsert
      key: [supplier, sku]
      columns: {supplier: supplier, sku: sku, category: category, description: description}
      scope: [supplier]
      missing: {set: {discontinued: true, discontinued_on: "${file.day}"}}
  - table:
      name: prices
      mode: history
      key: [supplier, sku]
      columns: {supplier: supplier, sku: sku, price: price}
      history: {at: "${file.day}"}
      scope: [supplier]
      missing: delete
