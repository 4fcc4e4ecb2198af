package dev.statecast.tests.saves;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.statecast.World;
import dev.statecast.WorldSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;

/** One compilation of a game, in a class loader of its own. */
final class Release extends ClassLoader {
  private final Map<String, JavaFileObject> files = new HashMap<>();

  /**
   * @param members the body of the class {@code game.Game}
   * @param lock null for none
   */
  Release(String members, Path lock) throws ReflectiveOperationException {
    super(Release.class.getClassLoader());
    String source =
        """
        package game;
        import dev.statecast.World;
        import dev.statecast.annotations.*;
        import java.util.*;
        public class Game { %s }
        """
            .formatted(members);
    // By name, since compiling against the class warns that its AutoService mark is missing.
    Object processor =
        Class.forName("dev.statecast.processor.StatecastProcessor").getConstructor().newInstance();
    Compilation compilation =
        Compiler.javac()
            .withProcessors((Processor) processor)
            .withOptions(
                lock == null
                    ? List.of()
                    : List.of("-Astatecast.lock=" + lock, "-Astatecast.lockMode=update"))
            .compile(JavaFileObjects.forSourceString("game.Game", source));
    CompilationSubject.assertThat(compilation).succeeded();
    compilation.generatedFiles().forEach(file -> files.put(file.getName(), file));
  }

  World newWorld() throws ReflectiveOperationException {
    return new World(schema());
  }

  WorldSchema schema() throws ReflectiveOperationException {
    return (WorldSchema) loadClass("game.GameSchema").getMethod("get").invoke(null);
  }

  /** A save of what the game's {@code start} method spawns. */
  byte[] save() throws ReflectiveOperationException, IOException {
    World world = newWorld();
    loadClass("game.Game").getMethod("start", World.class).invoke(null, world);
    return Saves.saveAll(world);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    JavaFileObject file = files.get("/CLASS_OUTPUT/" + name.replace('.', '/') + ".class");
    if (file == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = file.openInputStream()) {
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
