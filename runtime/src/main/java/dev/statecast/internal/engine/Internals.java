package dev.statecast.internal.engine;

import dev.statecast.World;
import dev.statecast.WorldSchema;
import dev.statecast.internal.model.SchemaModel;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets other modules see what is behind a world and a schema, with no public method on either. */
public final class Internals {
  private static @Nullable Function<World, Engine> engines;
  private static @Nullable Function<WorldSchema, SchemaModel> models;

  private Internals() {}

  public static Engine engine(World world) {
    return Objects.requireNonNull(engines).apply(world);
  }

  public static SchemaModel model(WorldSchema schema) {
    return Objects.requireNonNull(models).apply(schema);
  }

  /** Called as {@link World} is initialized, which is before there can be one to look at. */
  public static void lookIntoWorlds(Function<World, Engine> accessor) {
    engines = accessor;
  }

  /** Called as {@link WorldSchema} is initialized. */
  public static void lookIntoSchemas(Function<WorldSchema, SchemaModel> accessor) {
    models = accessor;
  }
}
