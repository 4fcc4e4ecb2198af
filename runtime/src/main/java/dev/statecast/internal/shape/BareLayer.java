package dev.statecast.internal.shape;

import dev.statecast.generated.Fields;
import dev.statecast.generated.FinalField;
import dev.statecast.generated.Layer;
import dev.statecast.generated.Shape;
import dev.statecast.internal.construct.ReflectedField;
import dev.statecast.spi.Table;
import java.util.List;

/** The layer of a class with no generated code: it has no property, or only its outer instance. */
public final class BareLayer implements Layer<Object> {
  private static final Shape<Object> ANY_ACTOR = new ReferenceShape<>(Object.class);

  private final List<String> constructors;
  private final boolean hasOuter;
  private final FinalField outer;

  /**
   * @param hasOuter whether the outer instance is its property
   */
  public BareLayer(Class<?> type, List<String> constructors, boolean hasOuter) {
    this.constructors = constructors;
    this.hasOuter = hasOuter;
    outer = ReflectedField.outerOf(type);
  }

  @Override
  public List<String> constructors() {
    return constructors;
  }

  @Override
  public Shape<Object> shape(int property) {
    return ANY_ACTOR;
  }

  @Override
  public void diff(Table<Object> table) {
    if (!hasOuter) {
      return;
    }
    Object[] actors = table.actors();
    for (int row = table.first(), end = table.end(); row < end; row++) {
      long changed = table.diffReference(row, 0, outer.get(actors[row]));
      if (changed != 0) {
        table.changed(row, changed);
      }
    }
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }

  @Override
  public void read(Object actor, int property, Fields to) {
    to.set(property, ANY_ACTOR, outer.get(actor));
  }

  @Override
  public void write(Fields from, int property, Object actor) {
    from.replace(property, ANY_ACTOR, outer.get(actor), actor, outer);
  }
}
