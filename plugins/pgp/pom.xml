<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed.plugin</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pgp</artifactId>
  <description>Decrypts inputs and encrypts outputs with OpenPGP.</description>

  <dependencies>
    <dependency>
      <groupId>org.pgpainless</groupId>
      <artifactId>pgpainless-core</artifactId>
      <version>2.0.5</version>
    </dependency>
  </dependencies>
</project>
