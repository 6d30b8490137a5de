# Writes the unsent payments as a made-up bank's file, and marks them as sent. Both happen, or neither.
#
#   flatbed run examples/payment-export/pipeline.yaml   # a second run finds nothing to send
#   flatbed sql examples/payment-export/pipeline.yaml "select * from payments"

source:
  query:
    prepare: |
      create table if not exists payments (
        id int primary key, payee varchar(40), bank char(8), account varchar(17),
        side char(1), amount decimal(10,2), due date, sent_in varchar(40))
      as values
        (1, 'Sample Ash', '99000002', '10001', 'C', 1250.50, date '2024-02-01', null),
        (2, 'Zoë Juniper & Sample Partners', '99000003', '10002', 'C', 980.00, date '2024-02-01', null),
        (3, 'Sample Elm', '99000002', '10003', 'D', 64.99, date '2024-02-15', null)
    sql: select * from payments where sent_in is null order by id
    empty: skip

steps:
  - derive: {payee: UPPER(ASCII(payee))}
  - set: {sent_in: "${delivery}"}

sinks:
  - header-detail:
      path: out/payments_${delivery}.txt
      delimiter: ""
      newline: crlf
      block: {records: 10, fill: "9"}
      file-header: ["1", {value: "${time:yyMMddHHmm}", width: 63}]
      detail:
        - "6"
        - {value: "${seq}", width: 4, align: right, pad: "0"}
        - "${row.side}"
        - "${row.bank}"
        - {value: "${row.account}", width: 17}
        - {value: "${row.amount}", implied-decimals: 2, width: 10, align: right, pad: "0"}
        - {value: "${row.due}", format: yyMMdd}
        - {value: "${row.payee}", width: 17, excess: cut}
      file-trailer:
        - "9"
        - {value: "${records}", per: 10, width: 6, align: right, pad: "0"}
        - {value: "${count}", width: 8, align: right, pad: "0"}
        - {sum: bank, digits: 8, width: 8, align: right, pad: "0"}
        - {sum: amount, when: side == "D", implied-decimals: 2, width: 12, align: right, pad: "0"}
        - {sum: amount, when: side == "C", implied-decimals: 2, width: 12, align: right, pad: "0"}
        - {value: " ", width: 17}
  - table: {name: payments, mode: update, key: [id], columns: {id: id, sent_in: sent_in}}
