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

  <artifactId>statecast-channeld</artifactId>
  <name>Statecast channeld</name>
  <description>Connects Statecast's servers and clients through a channeld gateway.</description>

  <dependencies>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-compression</artifactId>
    </dependency>
    <!-- Its jar fails on the module path, so ours holds its protocol class and games never get it. -->
    <dependency>
      <groupId>io.jpower.kcp</groupId>
      <artifactId>kcp-netty</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-prediction</artifactId>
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
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-reads=dev.statecast.channeld=ALL-UNNAMED</arg>
              </compilerArgs>
            </configuration>
          </execution>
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
          <!-- Or a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>shade</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/dependency-reduced-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <includes>
                  <include>io.jpower.kcp:kcp-netty</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>io.jpower.kcp:kcp-netty</artifact>
                  <includes>
                    <include>io/jpower/kcp/netty/Kcp.class</include>
                    <include>io/jpower/kcp/netty/Kcp$*</include>
                    <include>io/jpower/kcp/netty/KcpMetric.class</include>
                    <include>io/jpower/kcp/netty/KcpOutput.class</include>
                    <include>io/jpower/kcp/netty/internal/ReItrLinkedList*</include>
                    <include>io/jpower/kcp/netty/internal/Reusable*</include>
                  </includes>
                </filter>
                <!-- The plugin drops a jar's descriptor. The compiler's, which lists no packages,
                     goes in its place. -->
                <filter>
                  <artifact>dev.statecast:statecast-channeld</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>module-info.class</resource>
                  <file>${project.build.outputDirectory}/module-info.class</file>
                </transformer>
              </transformers>
              <relocations>
                <relocation>
                  <pattern>io.jpower.kcp.netty.</pattern>
                  <shadedPattern>dev.statecast.channeld.shaded.kcp.</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <additionalOptions>--add-reads=dev.statecast.channeld=ALL-UNNAMED</additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
