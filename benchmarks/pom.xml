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

  <artifactId>statecast-benchmarks</artifactId>
  <name>Statecast benchmarks</name>
  <description>The reference workload under JMH, with the contenders.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-prediction</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-rooms</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-channeld</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-inspector</artifactId>
    </dependency>
    <!-- Makes the reactor build the processor first, and recompile this module when it changes. -->
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
      <version>5.7.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.fory</groupId>
      <artifactId>fory-core</artifactId>
      <version>1.7.8</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.ascopes</groupId>
        <artifactId>protobuf-maven-plugin</artifactId>
        <configuration>
          <protoc>${protobuf.version}</protoc>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.statecast</groupId>
              <artifactId>statecast-processor</artifactId>
              <version>${project.version}</version>
            </path>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Astatecast.typescript=${project.build.directory}/typescript</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Runs JMH with the options in benchmark.args. The script "run" is a short way to ask. -->
      <id>benchmark</id>
      <properties>
        <benchmark.args/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>benchmark</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>"-Dstatecast.processor=${project.basedir}/../processor/target/statecast-processor-${project.version}.jar" -classpath %classpath dev.statecast.benchmarks.Main ${benchmark.args}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
