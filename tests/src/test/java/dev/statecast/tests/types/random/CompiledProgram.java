package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.protobuf.CodedOutputStream;
import dev.statecast.World;
import dev.statecast.WorldSchema;
import dev.statecast.annotations.Replicated;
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
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A random program, compiled with the processor and loaded. Any warning fails the test. */
final class CompiledProgram implements AutoCloseable {
  private static final Pattern NAME =
      Pattern.compile("public [a-z ]*(?:class|interface|record|enum) (\\w+)");
  private static final String HEADER =
      """
      package %s;
      import dev.statecast.annotations.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;
      """
          .formatted(RandomProgram.PACKAGE);

  final WorldSchema schema;
  final List<Class<?>> actorClasses = new ArrayList<>();

  /** An actor whose hash code and order are its one property. */
  final Class<?> badgeClass;

  /** The folder that has its GameSchema.ts. */
  final Path typeScript;

  private final URLClassLoader loader;

  CompiledProgram(RandomProgram program, Path folder) throws Exception {
    compile(program, Files.createDirectories(folder));
    typeScript = folder;
    loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    schema = (WorldSchema) load("GameSchema").getMethod("get").invoke(null);
    badgeClass = load("Badge");
    for (int i = 0; i < program.classes; i++) {
      actorClasses.add(load("Actor" + i));
    }
  }

  /** The listener is given the actor, the property's name and its previous value. */
  void onChange(Consumer<Object[]> listener) throws ReflectiveOperationException {
    load("Changes").getField("listener").set(null, listener);
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  Class<?> load(String name) throws ClassNotFoundException {
    return loader.loadClass(RandomProgram.PACKAGE + "." + name);
  }

  /** By name, since compiling against the class warns that its AutoService mark is missing. */
  private static Processor newProcessor() throws ReflectiveOperationException {
    return Class.forName("dev.statecast.processor.StatecastProcessor")
        .asSubclass(Processor.class)
        .getConstructor()
        .newInstance();
  }

  private static void compile(RandomProgram program, Path folder) throws Exception {
    List<Path> files = new ArrayList<>();
    for (String declaration : program.declarations) {
      Matcher name = NAME.matcher(declaration);
      assertWithMessage(declaration).that(name.find()).isTrue();
      files.add(Files.writeString(folder.resolve(name.group(1) + ".java"), HEADER + declaration));
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager =
        javac.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
      manager.setLocationFromPaths(
          StandardLocation.CLASS_PATH,
          Stream.of(Replicated.class, World.class, CodedOutputStream.class)
              .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
              .map(location -> Path.of(URI.create(location.toString())))
              .toList());
      manager.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null,
              manager,
              diagnostics,
              List.of("-Xlint:all", "-Werror", "-Astatecast.typescript=" + folder),
              null,
              manager.getJavaFileObjectsFromPaths(files));
      task.setProcessors(List.of(newProcessor()));
      task.call();
    }
    assertWithMessage("diagnostics").that(diagnostics.getDiagnostics()).isEmpty();
  }
}
