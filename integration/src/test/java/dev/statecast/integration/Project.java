package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A project in a temporary folder, built by calling a compiler. With a module-info it uses the
 * module path.
 */
final class Project {
  final Path root;
  final SourceTree sources;
  final Path classes;
  final Path generated;
  final List<Path> libraries =
      new ArrayList<>(List.of(Jars.ANNOTATIONS, Jars.RUNTIME, Jars.PROTOBUF));
  final List<Path> processors = new ArrayList<>(List.of(Jars.PROCESSOR));
  private final List<String> options =
      new ArrayList<>(List.of("--release", "17", "-encoding", "UTF-8"));
  private JavaCompiler compiler = JavaCompiler.JAVAC;

  Project(Path parent, String name) throws IOException {
    root = parent.resolve(name);
    sources = new SourceTree(Files.createDirectories(root.resolve("src")));
    classes = Files.createDirectories(root.resolve("classes"));
    generated = Files.createDirectories(root.resolve("generated"));
  }

  Project with(String... texts) throws IOException {
    for (String text : texts) {
      sources.write(text);
    }
    return this;
  }

  Project using(JavaCompiler other) {
    compiler = other;
    return this;
  }

  Project options(String... more) {
    Collections.addAll(options, more);
    return this;
  }

  Project strict() {
    return options("-Xlint:all", "-Werror");
  }

  Project dependsOn(Path... jars) {
    Collections.addAll(libraries, jars);
    return this;
  }

  Project withProtobuf(Path jar) {
    libraries.set(libraries.indexOf(Jars.PROTOBUF), jar);
    return this;
  }

  Outcome compile() throws IOException {
    return compile(Folders.files(sources.folder()), libraries);
  }

  Project build() throws IOException {
    compile().orFail();
    return this;
  }

  /** Writes these sources and compiles only them, against the earlier output, as an IDE does. */
  Project rebuildOnly(String... texts) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String text : texts) {
      files.add(sources.write(text));
    }
    if (compiler == JavaCompiler.ECJ) {
      // On the command line it refuses to generate a class that it can find.
      deleteOutputsOf(files);
    }
    compile(files, classPath()).orFail();
    return this;
  }

  /** Deletes the classes generated from these sources, and the schema, which comes from all. */
  private void deleteOutputsOf(List<Path> changed) throws IOException {
    String stems =
        changed.stream()
            .map(file -> file.getFileName().toString().replace(".java", ""))
            .collect(Collectors.joining("|"));
    for (Path file : Folders.files(classes)) {
      if (file.getFileName()
          .toString()
          .matches("(Game|" + stems + ")(State|Replicator|Rpc|Schema|ChannelData|NetIds)\\W.*")) {
        Files.delete(file);
      }
    }
  }

  private Outcome compile(List<Path> files, List<Path> path) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    Collections.addAll(arguments, "-d", classes.toString(), "-s", generated.toString());
    if (isModule()) {
      // Or the compiler would take the class path of the tests.
      Collections.addAll(arguments, "-classpath", classes.toString());
    }
    Collections.addAll(arguments, isModule() ? "--module-path" : "-classpath", Jars.path(path));
    if (!processors.isEmpty()) {
      Collections.addAll(arguments, "-processorpath", Jars.path(processors));
    }
    files.forEach(file -> arguments.add(file.toString()));
    return compiler.run(root, arguments);
  }

  private boolean isModule() {
    return Files.exists(sources.folder().resolve("module-info.java"));
  }

  List<Path> classPath() {
    return Stream.concat(Stream.of(classes), libraries.stream()).toList();
  }

  Path jar() {
    Path jar = root.resolve(root.getFileName() + ".jar");
    int status =
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
    assertThat(status).isEqualTo(0);
    return jar;
  }

  /** Runs a main class in a new JVM. A module is named as the package of its main class. */
  Outcome run(String mainClass, String... arguments) throws IOException {
    List<String> words = new ArrayList<>();
    if (isModule()) {
      String module = mainClass.substring(0, mainClass.lastIndexOf('.'));
      Collections.addAll(words, "-p", Jars.path(classPath()), "-m", module + "/" + mainClass);
    } else {
      Collections.addAll(words, "-cp", Jars.path(classPath()), mainClass);
    }
    Collections.addAll(words, arguments);
    return Command.run(root, Command.java(words));
  }

  Map<String, String> outputs() throws IOException {
    return Folders.generated(generated, classes);
  }

  List<String> classesOf(String schema) throws Exception {
    return Folders.classesOf(schema, classPath());
  }
}
