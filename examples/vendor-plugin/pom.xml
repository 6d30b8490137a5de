<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>example-cards</artifactId>
  <version>1.0.0</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- The installation to build against. Elsewhere, give it with -Dflatbed.home=... -->
    <flatbed.home>${project.basedir}/../..</flatbed.home>
  </properties>

  <!-- The engine supplies all of these at run time, so none goes into the jar. -->
  <dependencies>
    <dependency>
      <groupId>io.flatbed</groupId>
      <artifactId>engine-api</artifactId>
      <version>0.1.0</version>
      <scope>system</scope>
      <systemPath>${flatbed.home}/lib/engine-api.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.pf4j</groupId>
      <artifactId>pf4j</artifactId>
      <version>3.16.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgument>-Xlint:all,-processing</compilerArgument>
          <failOnWarning>true</failOnWarning>
          <!-- Writes META-INF/extensions.idx, the list of the plugin's steps. -->
          <annotationProcessorPaths>
            <path>
              <groupId>org.pf4j</groupId>
              <artifactId>pf4j</artifactId>
              <version>3.16.1</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifestEntries>
              <Plugin-Id>${project.artifactId}</Plugin-Id>
              <Plugin-Version>${project.version}</Plugin-Version>
              <Plugin-Requires>&gt;=0.1.0 &amp; &lt;1.0.0</Plugin-Requires>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- In a checkout, the installation is the one that ./flatbed builds. -->
      <id>checkout</id>
      <activation>
        <file>
          <exists>${basedir}/../../dist/target/flatbed/lib/engine-api.jar</exists>
        </file>
      </activation>
      <properties>
        <flatbed.home>${project.basedir}/../../dist/target/flatbed</flatbed.home>
      </properties>
    </profile>
  </profiles>
</project>
