package dev.statecast.testkit;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;

/**
 * What one compilation in memory has written.
 *
 * @param classOutput the class files and resources, by path
 * @param generated the sources and the {@code .proto} file that Statecast wrote, by path
 */
record Build(Map<String, byte[]> classOutput, Map<String, String> generated) {
  private static final Pattern SCHEMA_CLASS =
      Pattern.compile("Schema_* extends (dev\\.statecast\\.)?WorldSchema\\b");

  /** Throws {@link AssertionError} unless the sources compile to a schema. */
  static Build of(Map<String, String> sources, List<String> options) {
    List<File> classPath = without(testClassPath(), sources.keySet());
    Build build = compile(sources, options, classPath);
    // Beside a schema of the same name the processor takes these for test sources: it would add
    // that schema's classes, and check no lock.
    List<File> apart = without(classPath, Set.of(build.schemaClass()));
    return apart.equals(classPath) ? build : compile(sources, options, apart);
  }

  /** The qualified name of the generated schema. */
  String schemaClass() {
    return generated.entrySet().stream()
        .filter(file -> SCHEMA_CLASS.matcher(file.getValue()).find())
        .map(file -> file.getKey().replaceFirst("\\.java$", "").replace('/', '.'))
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    "no schema was generated: no class is marked @Replicated, or"
                        + " statecast-processor is not on the class path"));
  }

  private static Build compile(Map<String, String> sources, List<String> options, List<File> path) {
    if (sources.isEmpty()) {
      throw new AssertionError("there are no sources to compile");
    }
    List<JavaFileObject> files = new ArrayList<>();
    sources.forEach((name, text) -> files.add(JavaFileObjects.forSourceString(name, text)));
    Compilation compilation =
        Compiler.javac()
            .withClasspath(path)
            .withProcessors(ServiceLoader.load(Processor.class))
            .withOptions(options)
            .compile(files);
    if (compilation.status() != Compilation.Status.SUCCESS) {
      throw new AssertionError(
          compilation.errors().stream()
              .map(Object::toString)
              .collect(Collectors.joining("\n", "the sources do not compile:\n", "")));
    }
    Build build = new Build(new HashMap<>(), new TreeMap<>());
    compilation.generatedFiles().forEach(build::add);
    return build;
  }

  private void add(JavaFileObject file) {
    // As in /CLASS_OUTPUT/game/Hero.class.
    String path = file.toUri().getPath().replaceFirst("/[A-Z_]+/", "");
    try (InputStream in = file.openInputStream()) {
      String text = "";
      if (file.getKind() == JavaFileObject.Kind.SOURCE) {
        text = file.getCharContent(false).toString();
      } else {
        byte[] bytes = in.readAllBytes();
        classOutput.put(path, bytes);
        if (path.endsWith(".proto")) {
          text = new String(bytes, StandardCharsets.UTF_8);
        }
      }
      if (text.startsWith(Golden.HEADER)) {
        generated.put(path, text);
      }
    } catch (FileNotFoundException e) {
      // compile-testing also lists what a processor has only looked for.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<File> testClassPath() {
    return Stream.of("java.class.path", "jdk.module.path")
        .flatMap(key -> Stream.of(System.getProperty(key, "").split(File.pathSeparator, -1)))
        .filter(entry -> !entry.isEmpty())
        .map(File::new)
        .filter(File::exists)
        .toList();
  }

  private static List<File> without(List<File> classPath, Set<String> classNames) {
    return classPath.stream().filter(entry -> !holdsAny(entry, classNames)).toList();
  }

  private static boolean holdsAny(File entry, Set<String> classNames) {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {entry.toURI().toURL()}, null)) {
      return classNames.stream()
          .anyMatch(name -> loader.findResource(name.replace('.', '/') + ".class") != null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
