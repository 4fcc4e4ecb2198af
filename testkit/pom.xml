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

  <artifactId>statecast-testkit</artifactId>
  <name>Statecast testkit</name>
  <description>What a game tests its own replication with.</description>

  <dependencies>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.testing.compile</groupId>
      <artifactId>compile-testing</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <!-- For SyncTest alone, whose users have it already. -->
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-prediction</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- For TransportContract alone, whose users have JUnit already. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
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
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- compile-testing has no module name, so a descriptor could not require it. -->
            <manifestEntries>
              <Automatic-Module-Name>dev.statecast.testkit</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <excludePackageNames>dev.statecast.testkit.internal</excludePackageNames>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
