<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.flatbed</groupId>
    <artifactId>flatbed-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <groupId>io.flatbed.plugin</groupId>
  <artifactId>plugins</artifactId>
  <packaging>pom</packaging>
  <description>One technique each, packaged as a PF4J plugin whose id is its artifact's.</description>

  <modules>
    <module>ssis</module>
    <module>text</module>
    <module>azure</module>
    <module>aggregate</module>
    <module>command</module>
    <module>csv</module>
    <module>init</module>
    <module>header-mapping</module>
    <module>database</module>
    <module>h2</module>
    <module>pgp</module>
    <module>postgresql</module>
    <module>sqlserver</module>
    <module>raw-staging</module>
    <module>rules</module>
    <module>distinct</module>
    <module>email</module>
    <module>unpivot</module>
    <module>sort</module>
    <module>s3</module>
    <module>sftp</module>
    <module>webhook</module>
    <module>split</module>
    <module>header-detail</module>
    <module>excel</module>
    <module>fixed-width</module>
  </modules>

  <properties>
    <!-- The ids of the plugins that this one builds on; each is also a provided dependency. -->
    <plugin.needs/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.flatbed</groupId>
      <artifactId>engine-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.flatbed</groupId>
      <artifactId>engine-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>plugin</id>
      <activation>
        <file>
          <exists>${basedir}/src/main/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <!-- Writes steps.idx, by which a plugin is opened only for a pipeline that names one of its steps. -->
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>io.flatbed</groupId>
                  <artifactId>engine-api</artifactId>
                  <version>${project.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>../assembly.xml</descriptor>
                  </descriptors>
                  <recompressZippedFiles>false</recompressZippedFiles>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
