# Customers, then their orders from two shops, then a summary and a report.
#
#   flatbed test examples/sales-project --env dev
#   flatbed run examples/sales-project --env dev
#   flatbed status examples/sales-project --env dev

pipelines: feeds/*.yaml

environments:
  dev: {vars: {root: .., settle: 0s}} # The embedded database, and the folders here.
  prod: {connections: env/prod.yaml, vars: {root: /srv/feeds/sales, settle: 30s}}

defaults:
  zone: Europe/Oslo
  files:
    settle: ${var:settle}
    retain: 400d
  rejects:
    path: ${var:root}/rejects/${file.stem}_${time:yyyy_MM_dd_HH_mm_ss}.csv
