<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed.plugin</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>postgresql</artifactId>
  <description>PostgreSQL, loaded through COPY.</description>

  <properties>
    <plugin.needs>database</plugin.needs>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.flatbed.plugin</groupId>
      <artifactId>database</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
    </dependency>
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
