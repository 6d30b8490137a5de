<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>spark</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <baseDirectory>flatbed-${project.version}</baseDirectory>
  <files>
    <file>
      <source>../spark/target/spark-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>spark.jar</destName>
    </file>
  </files>
</assembly>
