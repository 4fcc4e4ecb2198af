package dev.statecast.internal.state;

import dev.statecast.internal.asset.UnknownAssetException;
import dev.statecast.internal.construct.Instantiator;
import dev.statecast.internal.construct.KeptNulls;
import dev.statecast.internal.construct.ReflectedField;
import dev.statecast.internal.construct.Spares;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.shape.StoredArguments;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How the objects of one class are constructed, and which components their constructors make. */
final class Blueprint {
  private record Property(ClassModel layer, Field field) {
    @Nullable Object valueIn(StoredValues values) {
      return RowCursor.valueOf(
          layer.layer.shape(field.index),
          values.rowsOf(layer, field),
          values.row(),
          field,
          values.context());
    }

    @Nullable Object storedIn(StoredValues values) {
      return values.rowsOf(layer, field).object(values.row(), field);
    }
  }

  final Instantiator instantiator;

  private final Consumer<String> warn;
  private final String advice;
  private final String standInWarning;

  /** What to say while an inner class's outer instance is missing; null if none is kept. */
  private final @Nullable String outerWarning;

  /** A name means the property of the lowest layer, as in Java. */
  private final Map<String, Property> byName = new HashMap<>();

  private final List<Property> referenceArguments = new ArrayList<>();
  private final Map<Property, ReflectedField> finalComponents = new LinkedHashMap<>();
  private boolean hasCheckedNulls;

  Blueprint(ClassModel model, Consumer<String> warn) {
    this.warn = warn;
    for (LayerView view : model.views) {
      for (Field field : view.layer.layout.fields) {
        byName.put(field.member.name(), new Property(view.layer, field));
      }
    }
    instantiator = Instantiator.of(model.type, model.layer.constructors(), byName.keySet());
    advice = "call world.factory for " + model.type.getName();
    standInWarning =
        "the constructor of "
            + model.type.getName()
            + " refuses its arguments, and is given stand-ins; if it keeps them, mark the fields that it sets, or "
            + advice;
    outerWarning = outerWarning(model.type);
    for (String name : instantiator.parameters()) {
      Property property = byName.get(name);
      if (property != null && property.layer.holdsReference(property.field)) {
        referenceArguments.add(property);
      }
    }
    for (LayerView view : model.views) {
      for (Field field : view.layer.componentFields) {
        Property property = new Property(view.layer, field);
        if (field.type.kind() == WireType.Kind.ACTOR
            && !referenceArguments.contains(property)
            && ReflectedField.exists(view.layer.type, field.member.name())) {
          finalComponents.put(property, ReflectedField.named(view.layer.type, field.member.name()));
        }
      }
    }
  }

  private @Nullable String outerWarning(Class<?> type) {
    Property outer = byName.get(Member.OUTER);
    if (outer != null) {
      // From JDK 18 on, a class that does not use its outer instance keeps none.
      return ReflectedField.outerOf(outer.layer.type).exists()
          ? "the outer instance of a "
              + type.getName()
              + " is not here, and it has a stand-in until that comes"
          : null;
    }
    return instantiator.parameters().contains(Member.OUTER)
        ? type.getName()
            + " is an inner class of one that is not an actor's, so its outer instance is a"
            + " stand-in; make it static, or "
            + advice
        : null;
  }

  boolean makesComponents() {
    return !finalComponents.isEmpty();
  }

  void forEachActorTaken(StoredValues values, Consumer<Handle> action) {
    for (Property each : referenceArguments) {
      values
          .rowsOf(each.layer, each.field)
          .forEachReference(values.row(), each.field, action, values.context());
    }
  }

  /** The object that a holder's constructor has made for the component with this NetId, if any. */
  @Nullable Object componentOf(Object holder, StoredValues values, int netId, Spares spares) {
    for (Map.Entry<Property, ReflectedField> each : finalComponents.entrySet()) {
      if (each.getKey().storedIn(values) instanceof Handle handle && handle.netId == netId) {
        Object made = each.getValue().get(holder);
        // A component has one holder, so no game picks its components from a palette.
        return made == null || each.getValue().mayStartShared(holder, spares, (one, other) -> true)
            ? null
            : made;
      }
    }
    return null;
  }

  /** Whether an object was constructed with another number or string for a final field. */
  boolean hasOtherFinalArguments(Object made, StoredValues values) {
    for (String name : instantiator.parameters()) {
      Property each = byName.get(name);
      if (each != null
          && (each.field.words > 0 || each.field.type.kind() == WireType.Kind.STRING)
          && values.has(each.layer, each.field)
          && ReflectedField.exists(each.layer.type, name)
          && !Objects.equals(
              ReflectedField.named(each.layer.type, name).get(made), each.valueIn(values))) {
        return true;
      }
    }
    return false;
  }

  /** A new object, or an exception that says why there is none. */
  Object create(@Nullable StoredValues values) {
    if (!instantiator.canCreate()) {
      throw new IllegalArgumentException("it has no constructor that can be used; " + advice);
    } else if (!instantiator.takesValues()) {
      return instantiator.create(Instantiator.Arguments.NONE);
    }
    Property outer = byName.get(Member.OUTER);
    if (outerWarning != null
        && (outer == null || (values != null && outer.valueIn(values) == null))) {
      warn.accept(outerWarning);
    }
    try {
      Object actor =
          values == null ? instantiator.create(Instantiator.Arguments.NONE) : construct(values);
      if (instantiator.hasUsedStandIns()) {
        warn.accept(standInWarning);
      } else if (values != null && !hasCheckedNulls) {
        hasCheckedNulls = true;
        reportNulls(actor);
      }
      return actor;
    } catch (UnknownAssetException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          "no constructor takes what there is to give (" + e + "); " + advice, e);
    }
  }

  private Object construct(StoredValues values) {
    try {
      return instantiator.create(new Arguments(values));
    } finally {
      // The actor's properties are written later, and whole.
      values.context().omitsAbsent = false;
    }
  }

  private void reportNulls(Object actor) {
    List<String> fields = KeptNulls.in(actor, instantiator.placeholderTypes(), byName.keySet());
    if (!fields.isEmpty()) {
      warn.accept(
          "a replica or a loaded actor has null in "
              + String.join(" and ", fields)
              + ", since no property has the constructor's argument for it; mark the field, make it"
              + " transient if null will do, or "
              + advice);
    }
  }

  private final class Arguments extends StoredArguments {
    private final StoredValues values;

    Arguments(StoredValues values) {
      super(values.context());
      this.values = values;
    }

    @Override
    public boolean has(String name) {
      Property each = byName.get(name);
      return each != null && values.has(each.layer, each.field);
    }

    @Override
    public @Nullable Object get(String name) {
      return Objects.requireNonNull(byName.get(name)).valueIn(values);
    }
  }
}
