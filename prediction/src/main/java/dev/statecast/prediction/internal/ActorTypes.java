package dev.statecast.prediction.internal;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import java.util.ArrayList;
import java.util.List;

/** Finds the classes of a schema that the game means by a class or an interface. */
public final class ActorTypes {
  private ActorTypes() {}

  /** Throws if there is none. */
  public static List<ClassModel> within(SchemaModel schema, Class<?> type) {
    List<ClassModel> found = new ArrayList<>(schema.classes);
    found.removeIf(model -> !type.isAssignableFrom(model.type));
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "no class of " + schema.name + "Schema is a " + type.getName() + "; mark it @Replicated");
    }
    return found;
  }
}
