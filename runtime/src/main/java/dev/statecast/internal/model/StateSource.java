package dev.statecast.internal.model;

import dev.statecast.generated.StateType;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;

/** A layer's description, and the layout of its state. */
public final class StateSource implements StateType {
  public final String name;
  public final Description description;
  public final Layout layout;

  public StateSource(String name, String[] descriptions) {
    this.name = name;
    description = Description.join(descriptions);
    layout = new Layouts(description).of(description.require(Declaration.Kind.CLASS, name));
  }
}
