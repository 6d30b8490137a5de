<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed</groupId>
    <artifactId>flatbed-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>engine-api</artifactId>
  <description>What a plugin may see: the extension points, rows and types.</description>

  <dependencies>
    <dependency>
      <groupId>org.pf4j</groupId>
      <artifactId>pf4j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <configuration>
              <parameter>
                <!-- Added to interfaces that the engine implements, and no plugin does. -->
                <excludes>
                  <exclude>io.flatbed.api.Context#countAsContent(java.lang.String)</exclude>
                  <exclude>io.flatbed.api.Environment#sample(io.flatbed.api.Source,java.nio.file.Path)</exclude>
                </excludes>
              </parameter>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
