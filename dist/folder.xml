<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>folder</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <!-- The folder is what both archives give when they are unpacked in one place. -->
  <files>
    <file>
      <source>../spark/target/spark-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>spark.jar</destName>
    </file>
  </files>
  <componentDescriptors>
    <componentDescriptor>contents.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
