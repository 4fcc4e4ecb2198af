package dev.statecast.internal.model;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;

/** What generated code says of an event or an RPC. Its number comes from the schema. */
public abstract class CallSource {
  /** An event's record, or the class that declares an RPC. */
  public final Class<?> javaClass;

  public final Layout layout;
  public final boolean reliable;
  protected final Declaration declaration;
  final Description description;

  protected CallSource(
      Declaration.Kind kind, Class<?> javaClass, String name, String[] descriptions) {
    this.javaClass = javaClass;
    description = Description.join(descriptions);
    declaration = description.require(kind, name);
    layout = new Layouts(description).of(declaration);
    reliable = !"false".equals(declaration.attributes().get(Attributes.RELIABLE));
  }

  /** Names it in messages, as in {@code Chat} or {@code Hero.move}. */
  @Override
  public String toString() {
    return declaration.name().replace('$', '.');
  }
}
