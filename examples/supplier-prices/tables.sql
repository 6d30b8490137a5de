create table items (
  supplier varchar(40),
  sku varchar(10),
  category varchar(31) not null,
  description varchar(80),
  discontinued boolean default false not null,
  discontinued_on date,
  primary key (supplier, sku)
);

create table prices (
  supplier varchar(40),
  sku varchar(10),
  price decimal(9, 2) not null,
  valid_from date,
  valid_to date,
  primary key (supplier, sku, valid_from),
  foreign key (supplier, sku) references items (supplier, sku)
);
