<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.statecast</groupId>
    <artifactId>statecast-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>statecast-micrometer</artifactId>
  <name>Statecast for Micrometer</name>
  <description>A world's counters, tick times and closes as Micrometer's meters.</description>

  <dependencies>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-prediction</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-rooms</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- The game's registry brings it, in the version that it needs. -->
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exporter-httpserver</artifactId>
      <version>1.10.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>dev.statecast</groupId>
                  <artifactId>statecast-processor</artifactId>
                  <version>${project.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
