<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed.plugin</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>email</artifactId>
  <description>Mails people about deliveries.</description>

  <dependencies>
    <dependency>
      <groupId>org.eclipse.angus</groupId>
      <artifactId>angus-mail</artifactId>
      <version>2.0.5</version>
    </dependency>
  </dependencies>
</project>
