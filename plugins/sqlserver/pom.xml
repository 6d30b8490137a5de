<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed.plugin</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sqlserver</artifactId>
  <description>SQL Server, loaded through bulk copy.</description>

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
      <groupId>com.microsoft.sqlserver</groupId>
      <artifactId>mssql-jdbc</artifactId>
      <version>13.6.2.jre11</version>
    </dependency>
    <!-- For Entra ID logins, for which the driver names these only as optional. -->
    <dependency>
      <groupId>com.azure</groupId>
      <artifactId>azure-identity</artifactId>
      <version>1.18.4</version>
      <exclusions>
        <exclusion>
          <groupId>com.azure</groupId>
          <artifactId>azure-core-http-netty</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.azure</groupId>
      <artifactId>azure-core-http-jdk-httpclient</artifactId>
      <version>1.1.7</version>
    </dependency>
  </dependencies>
</project>
