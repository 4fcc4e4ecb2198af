package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.protobuf.CodedOutputStream;
import com.google.testing.compile.JavaFileObjects;
import dev.statecast.State;
import dev.statecast.WorldSchema;
import dev.statecast.annotations.Replicated;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.prediction.Step;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A folder that javac compiles into, with the processor and every warning as an error. */
final class Project {
  private static final Pattern PACKAGE = Pattern.compile("^\\s*(?:@.*\\s)?package ([^;]+);");
  private static final Pattern TYPE =
      Pattern.compile("(?:class|interface|record|enum) ([^\\s<({]+)");

  final Path classes;
  final Path generated;
  private final Path sources;
  private final List<Path> classPath = new ArrayList<>();
  private final List<String> options = new ArrayList<>(List.of("-Xlint:all", "-Werror"));
  private final List<Processor> others = new ArrayList<>();
  private boolean withRuntime = true;

  Project(Path root) throws IOException {
    classes = Files.createDirectories(root.resolve("classes"));
    generated = Files.createDirectories(root.resolve("generated"));
    sources = Files.createDirectories(root.resolve("sources"));
  }

  /** A source file, given the usual imports, and the package {@code game} unless it names one. */
  static JavaFileObject source(String text) {
    Matcher declared = PACKAGE.matcher(text);
    boolean named = declared.find();
    String packageName = named ? declared.group(1).replace("default", "") : "game";
    String body = named ? text.substring(declared.end()) : text;
    String imports = "import dev.statecast.annotations.*; import java.util.*; ";
    if (text.startsWith("@") && named) {
      return JavaFileObjects.forSourceString(packageName + ".package-info", text + imports);
    }
    Matcher type = TYPE.matcher(body);
    assertThat(type.find()).isTrue();
    return JavaFileObjects.forSourceString(
        (packageName.isEmpty() ? "" : packageName + ".") + type.group(1),
        (packageName.isEmpty() ? "" : "package " + packageName + "; ") + imports + body);
  }

  Project dependsOn(Project library) {
    classPath.add(library.classes);
    return this;
  }

  Project option(String option) {
    options.add(option);
    return this;
  }

  /** Puts earlier outputs on the class path, as a build of only the changed files does. */
  Project incremental() {
    return dependsOn(this).option("-Xlint:-processing");
  }

  Project alongside(Processor processor) {
    others.add(processor);
    return option("-Xlint:-processing");
  }

  Project withPrediction() {
    classPath.add(locationOf(Step.class));
    return this;
  }

  Project withoutRuntime() {
    withRuntime = false;
    return this;
  }

  /** Compiles, and fails on any error or warning. */
  Project build(String... texts) throws IOException {
    return build(Stream.of(texts).map(Project::source).toList());
  }

  Project build(List<JavaFileObject> files) throws IOException {
    assertThat(compile(files).stream().map(Object::toString).toList()).isEmpty();
    return this;
  }

  List<Diagnostic<? extends JavaFileObject>> compile(String... texts) throws IOException {
    return compile(Stream.of(texts).map(Project::source).toList());
  }

  private List<Diagnostic<? extends JavaFileObject>> compile(List<JavaFileObject> files)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager =
        javac.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
      // What a user has, and no more: in particular, no JSpecify.
      List<Path> path = new ArrayList<>(classPath);
      path.add(locationOf(Replicated.class));
      if (withRuntime) {
        path.add(locationOf(State.class));
        path.add(locationOf(CodedOutputStream.class));
      }
      manager.setLocationFromPaths(StandardLocation.CLASS_PATH, path);
      manager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(sources));
      manager.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      manager.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(generated));
      JavaCompiler.CompilationTask task =
          javac.getTask(null, manager, diagnostics, options, null, files);
      task.setProcessors(
          Stream.concat(others.stream(), Stream.of(new StatecastProcessor())).toList());
      task.call();
    }
    return diagnostics.getDiagnostics();
  }

  private static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** The generated sources and .proto files, by relative path. */
  Map<String, String> outputs() throws IOException {
    Map<String, String> outputs = new TreeMap<>();
    for (Path root : List.of(generated, classes)) {
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file :
            files.filter(each -> each.toString().matches(".*\\.(java|proto)")).toList()) {
          outputs.put(
              root.relativize(file).toString().replace(File.separatorChar, '/'),
              Files.readString(file));
        }
      }
    }
    return outputs;
  }

  /** Calls a static method of the compiled code. */
  Object call(String className, String method) throws Exception {
    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (Path each : classPath) {
      urls.add(each.toUri().toURL());
    }
    try (var loader = new URLClassLoader(urls.toArray(URL[]::new), getClass().getClassLoader())) {
      return loader.loadClass(className).getMethod(method).invoke(null);
    }
  }

  /** The description of a generated schema, as the runtime has built it. */
  String description(String schema) throws Exception {
    return ((WorldSchema) call(schema, "get")).description();
  }

  /** The names of a generated schema's classes. */
  List<String> classesOf(String schema) throws Exception {
    return Description.parse(description(schema)).declarations().stream()
        .filter(declaration -> declaration.kind() == Declaration.Kind.CLASS)
        .map(Declaration::name)
        .toList();
  }
}
