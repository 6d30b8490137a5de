# An error log becomes one text file: a header line for each package, with its errors below it.
#
#   flatbed run examples/header-detail/pipeline.yaml

source:
  query:
    prepare: |
      create table if not exists PackageLog (PackageLogID int, PackageName varchar(50), Message varchar(200), Duration decimal(8,2))
      as values
        (1, 'LoadSales', 'File not found', 0.10),
        (2, 'LoadStaff', 'Login failed, retrying', 30.00),
        (3, 'LoadSales', 'Row 14 has no amount', 2.25),
        (4, 'Archive', 'Disk full', 11.40),
        (5, 'LoadStaff', 'Login failed', 30.05)
    sql: select * from PackageLog order by PackageLogID

sinks:
  - header-detail:
      path: out/errors_${time:yyyy_MM_dd_HH_mm_ss}.txt
      group-by: [PackageName]
      file-header: [F, "${time:yyyyMMdd}"]
      header: [H, "${row.PackageName}", "${count}"]
      detail: [D, "${row.PackageLogID}", "${row.Message}"]
      trailer: [T, "${sum:Duration}"]
      file-trailer: [Z, "${count}", "${sum:Duration}"]
