package dev.statecast.internal.state;

import dev.statecast.internal.construct.Instantiator;
import dev.statecast.internal.construct.ReflectedField;
import dev.statecast.internal.construct.Twins;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.RowCursor;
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

  /** Whether the class is an inner class of one that is not an actor's. */
  final boolean lacksOuter;

  /** A name means the property of the lowest layer, as in Java. */
  private final Map<String, Property> byName = new HashMap<>();

  private final List<Property> referenceArguments = new ArrayList<>();
  private final Map<Property, ReflectedField> finalComponents = new LinkedHashMap<>();

  Blueprint(ClassModel model) {
    for (LayerView view : model.views) {
      for (Field field : view.layer.layout.fields) {
        byName.put(field.member.name(), new Property(view.layer, field));
      }
    }
    instantiator = Instantiator.of(model.type, model.layer.constructors(), byName.keySet());
    lacksOuter =
        instantiator.parameters().contains(Instantiator.OUTER)
            && !byName.containsKey(Instantiator.OUTER);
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

  /** Whether its outer instance is an actor that is not here. */
  boolean awaitsOuter(StoredValues values) {
    Property outer = byName.get(Instantiator.OUTER);
    // From JDK 18 on, a class that does not use its outer instance keeps none.
    return outer != null
        && outer.valueIn(values) == null
        && ReflectedField.outerOf(outer.layer.type).exists();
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
  @Nullable Object componentOf(Object holder, StoredValues values, int netId, Twins twins) {
    for (Map.Entry<Property, ReflectedField> each : finalComponents.entrySet()) {
      if (each.getKey().storedIn(values) instanceof Handle handle && handle.netId == netId) {
        Object made = each.getValue().get(holder);
        return made == null || each.getValue().mayStartShared(holder, twins) ? null : made;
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

  Object create(StoredValues values) {

    return instantiator.create(
        new Instantiator.Arguments() {
          @Override
          public boolean isTrusted() {
            return values.context().isTrusted;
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
        });
  }
}
