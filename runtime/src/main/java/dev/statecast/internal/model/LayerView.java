package dev.statecast.internal.model;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.Field;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One layer in the actors of one class, whose own condition narrows the layer's properties. */
public final class LayerView {
  public final ClassModel layer;

  /** The properties whose every change goes to every observer. */
  public final Field[] publicFields;

  /** The same as bits, for a layer of up to 64 properties. */
  public final long publicMask;

  /** The properties of which observers get only the value of the first send. */
  public final Field[] frozenFields;

  /** The properties whose every change goes to the owner. */
  public final Field[] ownerFields;

  /** The properties of which even the owner gets only the value of the first send. */
  public final Field[] ownerFrozenFields;

  /** Every property that is not {@code SERVER_ONLY}. */
  public final Field[] sentFields;

  /** Whether every replica just follows each sent property, and none can hold a reference. */
  public final boolean isPlain;

  /** The first 64 properties, as bits, for which a replica needs only the value to be written. */
  public final long plainMask;

  /** Those of them that every replica is sent. */
  public final long sharedPlainMask;

  /** The first 64 properties, as bits, that every replica follows and that have no parts. */
  public final long leafMask;

  private final Condition[] conditions;

  public LayerView(ClassModel layer, Condition ofClass) {
    this(layer, field -> field.condition == Condition.ALWAYS ? ofClass : field.condition);
  }

  public LayerView(ClassModel layer, Function<Field, Condition> conditionOf) {
    this.layer = layer;
    conditions = new Condition[layer.layout.fields.length];
    for (Field field : layer.layout.fields) {
      conditions[field.index] = conditionOf.apply(field);
    }
    publicFields = select(EnumSet.of(Condition.ALWAYS, Condition.SKIP_OWNER)::contains);
    publicMask = mask(Arrays.stream(publicFields));
    frozenFields = select(each -> isFrozen(each, /* forOwner= */ false));
    ownerFields =
        select(each -> each != Condition.SERVER_ONLY && !isFrozen(each, /* forOwner= */ true));
    ownerFrozenFields = select(each -> isFrozen(each, /* forOwner= */ true));
    sentFields = select(each -> each != Condition.SERVER_ONLY);
    Field[] followed = select(EnumSet.of(Condition.ALWAYS, Condition.OWNER_ONLY)::contains);
    isPlain = layer.referenceFields.length == 0 && followed.length == sentFields.length;
    plainMask =
        mask(
            Arrays.stream(followed)
                .filter(field -> field.index < Long.SIZE)
                .filter(field -> !layer.holdsReference(field) && !layer.hasOnChange(field)));
    sharedPlainMask =
        plainMask
            & mask(
                Arrays.stream(select(Condition.ALWAYS::equals))
                    .filter(field -> field.index < Long.SIZE));
    leafMask =
        mask(
            Arrays.stream(publicFields)
                .filter(field -> field.index < Long.SIZE)
                .filter(field -> field.words > 0 || field.type.kind() == WireType.Kind.STRING));
  }

  /** Whether a property's holder has its value of the first send rather than the live one. */
  public static boolean isFrozen(Condition condition, boolean forOwner) {
    return condition == Condition.INITIAL_ONLY
        || (condition == Condition.INITIAL_OR_OWNER && !forOwner);
  }

  /** Whether every sent property is in {@link #sharedPlainMask}. */
  public boolean isAllPlain() {
    return Long.bitCount(sharedPlainMask) == sentFields.length;
  }

  public Field[] liveFields(boolean forOwner) {
    return forOwner ? ownerFields : publicFields;
  }

  public Field[] frozenFields(boolean forOwner) {
    return forOwner ? ownerFrozenFields : frozenFields;
  }

  public Condition condition(Field field) {
    return conditions[field.index];
  }

  private static long mask(Stream<Field> fields) {
    return fields.mapToLong(field -> 1L << field.index).reduce(0, (a, b) -> a | b);
  }

  private Field[] select(Predicate<Condition> wanted) {
    return Arrays.stream(layer.layout.fields)
        .filter(field -> wanted.test(conditions[field.index]))
        .toArray(Field[]::new);
  }
}
