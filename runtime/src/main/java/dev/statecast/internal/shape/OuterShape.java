package dev.statecast.internal.shape;

import dev.statecast.generated.Fields;
import dev.statecast.generated.FinalField;
import dev.statecast.generated.Shape;
import dev.statecast.internal.construct.EnclosingStructs;
import dev.statecast.internal.construct.ReflectedField;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/**
 * The outer instance of a struct's inner class. It is stored as null where {@link EnclosingStructs}
 * implies it or it may be a secret, and else by value.
 */
public final class OuterShape extends ValueShape<Object> {
  private final Class<?> type;
  private final ValueShape<Object> byValue;
  private final String cycleWarning;
  private final String secretWarning;

  /**
   * @param family the shape of the outer class, or of the struct above it
   */
  @SuppressWarnings("unchecked") // It is only given objects of the outer class.
  public OuterShape(ReflectedStruct outerClass, Shape<?> family) {
    type = outerClass.type;
    byValue = new SubclassShape<>((Class<Object>) type, (Shape<Object>) family);
    secretWarning =
        "an object of an inner class of "
            + type.getName()
            + " is sent without its outer instance, which a condition may keep from peers; make the"
            + " inner class static, or the outer one an actor";
    cycleWarning =
        "an object of an inner class of "
            + type.getName()
            + " is held by its outer instance through another of that class, which a copy takes"
            + " for its outer instance; make the inner class static, or the outer one an actor";
  }

  @Override
  void capture(@Nullable Object value, Rows rows, int row, Field field, Context context) {
    EnclosingStructs enclosing = context.enclosingStructs;
    Object sent = type.isInstance(value) && value != enclosing.impliedOuter(type) ? value : null;
    if (sent != null && enclosing.contains(sent)) {
      // By value it would hold itself.
      context.onWarning.accept(cycleWarning);
      sent = null;
    } else if (sent != null && context.withheldOuters.contains(field.type.name())) {
      context.onAdvice.accept(secretWarning);
      sent = null;
    }
    byValue.capture(sent, rows, row, field, context);
    enclosing.noteOuter(value);
  }

  @Override
  @Nullable Object restore(
      Rows rows, int row, Field field, @Nullable Object current, boolean inPlace, Context context) {
    Object outer =
        rows.object(row, field) == null
            ? context.enclosingStructs.impliedOuter(type)
            : byValue.restore(rows, row, field, current, /* inPlace= */ false, context);
    context.enclosingStructs.noteOuter(outer);
    return outer;
  }

  /** Unlike another final field's value, an outer instance with equal content is not as good. */
  @Override
  public void replace(
      Fields from, int field, @Nullable Object current, Object owner, FinalField place) {
    Object outer = from.get(field, this, current);
    if (outer != current) {
      ((ReflectedField) place).set(owner, outer);
    }
  }
}
