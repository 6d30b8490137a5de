<?xml version="1.0" encoding="UTF-8"?>
<!-- The jars of a SPARK_HOME for the tests. It has no parent, so that Spark gets its own versions of every library. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.flatbed</groupId>
  <artifactId>spark-home</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.0.2</version>
    </dependency>
  </dependencies>
</project>
