create table orders (customer varchar(10), ordered date, amount decimal(9,2), name varchar(60), shop varchar(20))
