# Loads a made-up NACHA file with debits and credits, and checks every total that it states.
name: bank-file
files: inbox/*.ach

source:
  fixed-width:
    filler: '9+' # Pads the last block of ten records.
    records:
      '1':
        first: {type: 1, priority: 2, destination: 10, origin: 10, date: 6, time: 4, modifier: 1, record_size: 3,
          blocking: 2, format: 1, destination_name: 23, origin_name: 23, reference: 8}
      '5':
        group: {type: 1, class: 3, company: 16, company_data: 20, company_id: 10, entry_class: 3, description: 10,
          described_date: 6, effective: 6, settlement: 3, status: 1, origin_bank: 8, batch: 7}
      '6': {type: 1, code: 2, bank: 8, check_digit: 1, account: 17, amount: 10, id: 15, name: 22, data: 2,
        has_addenda: 1, trace: 15}
      '7':
        addendum: {type: 1, addenda_type: 2, note: 80, sequence: 4, entry: 7}
      '8':
        group-end: {type: 1, class: 3, count: 6, hash: 10, debit: 12, credit: 12, company_id: 10, authentication: 19,
          reserved: 6, origin_bank: 8, batch: 7}
      '9':
        last: {type: 1, batches: 6, blocks: 6, count: 8, hash: 10, debit: 12, credit: 12, reserved: 39}
    control: # A code that ends in 5 to 9 is a debit.
      8.count: {count: ['6', '7']}
      8.hash: {sum: bank, digits: 10}
      8.debit: {sum: amount, when: 'MATCHES(code, ".[5-9]")'}
      8.credit: {sum: amount, when: 'MATCHES(code, ".[0-4]")'}
      9.batches: {count: ['5']}
      9.blocks: {total: "${records}", per: 10}
      9.count: {count: ['6', '7']}
      9.hash: {sum: bank, digits: 10}
      9.debit: {sum: amount, when: 'MATCHES(code, ".[5-9]")'}
      9.credit: {sum: amount, when: 'MATCHES(code, ".[0-4]")'}

steps:
  - map-headers:
      unknown: ignore
      columns:
        trace: text(15)
        effective: {type: date, format: yyMMdd}
        code: {values: {credit: ['22', '32'], debit: ['27', '37']}}
        name: text(22)
        amount: {type: "decimal(10,2)", implied-decimals: 2}
        note: text(80)

sinks:
  - table: {name: payments, create: true}
