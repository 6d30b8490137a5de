default:
  url: jdbc:sqlserver://db.example.com;databaseName=sales
  user: feeds
  password: ${secret:sales-database}
