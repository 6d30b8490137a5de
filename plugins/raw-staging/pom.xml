<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed.plugin</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>raw-staging</artifactId>
  <description>Lands every record untouched in a table first.</description>

  <properties>
    <plugin.needs>text,database</plugin.needs>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.flatbed.plugin</groupId>
      <artifactId>text</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.flatbed.plugin</groupId>
      <artifactId>database</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
