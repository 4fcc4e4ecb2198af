package dev.statecast.internal.model;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.generated.Layer;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A class of the schema: its own layer, and the stack of layers that its actors have. */
public final class ClassModel {
  /** Its place in {@link SchemaModel#classes}. */
  public final int index;

  public final int number;
  public final String name;
  public final Class<?> type;
  public final Layer<Object> layer;
  public final Layout layout;

  /** How many ancestors it has in the schema. */
  public final int depth;

  /** Its nearest ancestor in the schema. */
  public final @Nullable ClassModel parent;

  /** Itself if it has the mark, else its nearest ancestor that does. */
  public final ClassModel marked;

  /** Whether an ancestor's factory makes its objects, unless it has one of its own. */
  public final boolean inheritsFactory;

  /** What each of its objects is an instance of, whichever factory has made it. */
  public final Class<?> objectType;

  /** Its own or an ancestor's fixed NetId, or 0. */
  public final int fixedNetId;

  /** Its own condition, or else its nearest ancestor's. */
  public final Condition condition;

  /** Its actors' layers, from the root class down to its own. */
  public final LayerView[] views;

  /** The properties of its own layer that can hold a reference. */
  public final Field[] referenceFields;

  /** The properties of its own layer whose actors are children of their holder. */
  public final Field[] componentFields;

  /** Whether its actors start dormant. */
  public final boolean dormant;

  /** Whether any layer of its actors can hold a reference. */
  public final boolean holdsReferences;

  /** Whether any layer of its actors has a component property. */
  public final boolean holdsComponents;

  /** Whether any property of its actors is frozen at the first send. */
  public final boolean freezes;

  /** Whether any thread may compare its actors: no game code runs, and each layer fits a mask. */
  public final boolean isScannable;

  /** Its actors' numbers that can be sent as deltas. */
  public final NumberColumn[] numbers;

  /** The properties that {@link WireWriter#mapEntryOfFloats} can write, as bits. */
  public final long shortFloats;

  /** For each of {@link #shortFloats}, the place that that method asks for. */
  final int[] floatPlaces;

  // By the index of a property of its own layer.
  private final boolean[] hasOnChange;
  private final boolean[] holdsReference;
  private final boolean[] hashesReference;

  @SuppressWarnings("unchecked") // A layer is only ever given instances of its class.
  ClassModel(
      int index,
      LayerSource source,
      Declaration declaration,
      Layout layout,
      Layouts types,
      @Nullable ClassModel parent) {
    this.index = index;
    number = source.number();
    name = declaration.name();
    type = source.type();
    layer = (Layer<Object>) source.layer();
    this.layout = layout;
    this.parent = parent;
    Replicated mark = type.getDeclaredAnnotation(Replicated.class);
    marked = mark != null || parent == null ? this : parent.marked;
    inheritsFactory =
        mark == null
            && source.state() == null
            && layout.fields.length == 0
            && parent != null
            && parent.needsFactory();
    objectType = inheritsFactory && parent != null ? parent.objectType : type;
    depth = parent == null ? 0 : parent.depth + 1;
    fixedNetId = parent == null || parent.fixedNetId == 0 ? declaration.netId() : parent.fixedNetId;
    condition =
        Field.conditionOf(declaration, parent == null ? Condition.ALWAYS : parent.condition);
    hasOnChange = new boolean[layout.fields.length];
    holdsReference = new boolean[layout.fields.length];
    hashesReference = new boolean[layout.fields.length];

    for (Field field : layout.fields) {
      hasOnChange[field.index] = layer.hasOnChange(field.index);
      holdsReference[field.index] = types.holdsReferences(field.type);
      hashesReference[field.index] = types.hashesReferences(field.type);
    }
    floatPlaces = new int[Math.min(Long.SIZE, layout.fields.length)];
    long floats = 0;
    for (Field field : layout.fields) {
      if (field.isFloat && fixedNetId == 0 && field.number <= WireWriter.MAX_ONE_BYTE_NUMBER) {
        floats |= 1L << field.index;
        floatPlaces[field.index] = field.offset << 8 | Tags.of(field.number, Tags.FIXED32);
      }
    }
    shortFloats = floats;
    referenceFields =
        Arrays.stream(layout.fields).filter(this::holdsReference).toArray(Field[]::new);
    componentFields =
        Arrays.stream(referenceFields)
            .filter(field -> field.member.attributes().get(Attributes.COMPONENT) != null)
            .toArray(Field[]::new);

    dormant = (mark != null && mark.dormant()) || (parent != null && parent.dormant);
    holdsReferences = referenceFields.length > 0 || (parent != null && parent.holdsReferences);
    holdsComponents = componentFields.length > 0 || (parent != null && parent.holdsComponents);
    isScannable =
        !layer.runsGameCode()
            && layout.fields.length <= Long.SIZE
            && (parent == null || parent.isScannable);
    views = new LayerView[depth + 1];
    for (int i = 0; i < views.length; i++) {
      views[i] =
          new LayerView(parent == null || i == depth ? this : parent.views[i].layer, condition);
    }
    numbers = NumberColumn.allOf(views);
    freezes = Arrays.stream(views).anyMatch(view -> view.frozenFields.length > 0);
  }

  public boolean hasOnChange(Field field) {
    return hasOnChange[field.index];
  }

  public boolean holdsReference(Field field) {
    return holdsReference[field.index];
  }

  public boolean isComponent(Field field) {
    return Arrays.asList(componentFields).contains(field);
  }

  /** Whether writing the property may call an actor's hashCode, equals or compareTo. */
  public boolean hashesReference(Field field) {
    return hashesReference[field.index];
  }

  /** Whether this class's actors have that class's layer. */
  public boolean hasLayer(ClassModel other) {
    return other.depth <= depth && views[other.depth].layer == other;
  }

  /** Whether its mark, or the one that it inherits, leaves its objects to a factory. */
  public boolean needsFactory() {
    Replicated mark = type.getDeclaredAnnotation(Replicated.class);
    return mark == null ? inheritsFactory : mark.needsFactory();
  }
}
