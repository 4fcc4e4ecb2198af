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

  <artifactId>statecast-sample-game</artifactId>
  <name>Statecast sample game</name>
  <description>A small game that uses Statecast as a user would.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- After a change to a marked class: -Dstatecast.lockMode=update -->
    <statecast.lockMode>check</statecast.lockMode>
    <statecast.acceptBreaking/>
    <!-- The game's command line, for the profile "play". -->
    <game>demo</game>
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
      <artifactId>statecast-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-inspector</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-channeld</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.7</version>
    </dependency>
    <!-- Makes the reactor build the processor first, and recompile this module when it changes. -->
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.statecast</groupId>
      <artifactId>statecast-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.statecast</groupId>
              <artifactId>statecast-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Astatecast.lock=${project.basedir}/game.lock</arg>
                <arg>-Astatecast.lockMode=${statecast.lockMode}</arg>
                <arg>-Astatecast.acceptBreaking=${statecast.acceptBreaking}</arg>
                <arg>-Astatecast.typescript=${project.basedir}/web/generated</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Builds the page, which needs Node. It stands before "play" so that it runs first. -->
      <id>web</id>
      <properties>
        <game>web</game>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>build-client</id>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>npm</executable>
                  <workingDirectory>${project.basedir}/../typescript</workingDirectory>
                  <commandlineArgs>install --no-audit --no-fund --loglevel=error</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>build-page</id>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>npm</executable>
                  <workingDirectory>${project.basedir}/web</workingDirectory>
                  <commandlineArgs>run setup</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Runs the game once it is compiled. -->
      <id>play</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>play</id>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>-classpath %classpath dev.statecast.sample.Main ${game}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
