name: report
needs: [totals]
schedule: 30 7 * * mon-fri
values:
  customers: select count(*) from totals
if: customers > 0
source:
  query: select name, amount from totals order by amount desc
sinks:
  - csv:
      path: ${var:root}/out/totals_${time:yyyy_MM_dd}.csv
      overwrite: true
