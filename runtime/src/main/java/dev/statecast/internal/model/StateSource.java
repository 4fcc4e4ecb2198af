package dev.statecast.internal.model;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.value.ClassNumbers;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A layer's description, and the layout of its state. */
public final class StateSource {
  public final String name;
  public final Description description;
  public final Layout layout;

  /** Those of each schema that has the layer, if a value of it can be a {@code Class}. */
  final List<ClassNumbers> schemas = new CopyOnWriteArrayList<>();

  public StateSource(String name, String[] descriptions) {
    this.name = name;
    description = Description.join(descriptions);
    layout =
        new Layouts(description, this::classNumbers)
            .of(description.require(Declaration.Kind.CLASS, name));
  }

  /** A state message belongs to no world, so it can only go by the one schema that there is. */
  private ClassNumbers classNumbers() {
    if (schemas.size() != 1) {
      throw new IllegalStateException(
          "a Class in a state of "
              + name
              + " needs exactly one loaded schema that has "
              + name
              + ", and there are "
              + schemas.size()
              + "; call get() of your game's schema alone");
    }
    return schemas.get(0);
  }
}
