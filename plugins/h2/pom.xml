<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed.plugin</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>h2</artifactId>
  <description>The embedded database.</description>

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
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
    </dependency>
  </dependencies>
</project>
