package dev.statecast.tests.schema;

import dev.statecast.World;
import dev.statecast.WorldSchema;
import dev.statecast.testkit.CompiledSchema;
import dev.statecast.testkit.SchemaSources;
import dev.statecast.tests.types.random.TwinSession;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;

/** One compilation of a game, whose classes a test can reach only by name. */
record Version(CompiledSchema compiled, Path lock) {
  static SchemaSources sources(String classes) {
    return SchemaSources.of(
        "game.Game",
        "package game; import dev.statecast.annotations.*; import java.util.*;\n" + classes);
  }

  static Version first(String classes, Path folder) throws IOException {
    Path empty = Files.writeString(Files.createTempFile(folder, "", ".lock"), "statecast-lock 1");
    return compile(classes, empty);
  }

  /** A later version, which starts from this one's lock. */
  Version next(String classes) throws IOException {
    return compile(classes, lock);
  }

  private static Version compile(String classes, Path earlier) throws IOException {
    Path lock = Files.createTempFile(earlier.getParent(), "", ".lock");
    CompiledSchema compiled =
        sources(classes)
            .withOptions("-Astatecast.typescript=" + typeScriptOf(lock))
            .compile(earlier);
    return new Version(compiled, Files.writeString(lock, compiled.updatedLock()));
  }

  private static Path typeScriptOf(Path lock) {
    return Path.of(lock + "-typescript");
  }

  /** The folder that has its GameSchema.ts. */
  Path typeScript() {
    return typeScriptOf(lock);
  }

  /** Compares a Node and a Java client of this version. Returns why both were refused, or null. */
  String playTwinsOn(Version server, int ticks) {
    return TwinSession.play(server.schema(), schema(), typeScript(), ticks);
  }

  WorldSchema schema() {
    return compiled.schema();
  }

  Object make(String className) throws ReflectiveOperationException {
    var constructor = load(className).getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  Object constant(String enumName, String name) throws ReflectiveOperationException {
    return field(load(enumName), name).get(null);
  }

  /** The fields of an actor, as text. */
  static String show(World world, int netId, String... names) {
    Object actor = world.find(netId, Object.class);
    StringBuilder text = new StringBuilder(actor.getClass().getSimpleName());
    for (String name : names) {
      text.append(' ').append(name).append('=').append(get(actor, name));
    }
    return text.toString();
  }

  static Object get(Object actor, String name) {
    try {
      return field(actor.getClass(), name).get(actor);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static void set(Object actor, String name, Object value) throws ReflectiveOperationException {
    field(actor.getClass(), name).set(actor, value);
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    return schema().getClass().getClassLoader().loadClass("game." + name);
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw new NoSuchFieldException(type.getName() + "." + name);
  }
}
