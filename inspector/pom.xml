<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.statecast</groupId>
    <artifactId>statecast-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>statecast-inspector</artifactId>
  <name>Statecast inspector</name>
  <description>A live web page of a world's actors, connections and costs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-prediction</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-rooms</artifactId>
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
