# A task: under watch, it runs once after orders have loaded.
name: totals
needs: [orders]
run:
  - sql:
      - drop table if exists totals
      - create table totals (name varchar(60), amount decimal(12,2))
      - insert into totals select name, sum(amount) from orders group by name
