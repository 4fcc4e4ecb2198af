package dev.statecast.internal.shape;

import dev.statecast.generated.EnumShape;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An enum, matched to its numbers by the names of its constants. */
public final class ConstantShape<E extends Enum<E>> extends ValueShape<E> implements EnumShape<E> {
  final Class<E> type;

  private final int[] numbersByOrdinal;
  private final IntMap<E> constants = new IntMap<>();

  public ConstantShape(Class<E> type, String name, String... description) {
    this.type = type;
    Map<String, Integer> numbers = new HashMap<>();
    for (Member member :
        Description.join(description).require(Declaration.Kind.ENUM, name).members()) {
      numbers.put(member.name(), member.number());
    }
    E[] all = Objects.requireNonNull(type.getEnumConstants());
    numbersByOrdinal = new int[all.length];
    for (int ordinal = 0; ordinal < all.length; ordinal++) {
      numbersByOrdinal[ordinal] = numbers.getOrDefault(all[ordinal].name(), -1);
      constants.put(numbersByOrdinal[ordinal], all[ordinal]);
    }
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The table was built from this very class.
  public int number(@Nullable E constant) {
    return constant == null ? 0 : numbersByOrdinal[constant.ordinal()];
  }

  /** The number of one of this enum's constants, or an exception if it has none. */
  @SuppressWarnings("unchecked") // Generated code pairs each value with its own shape.
  public int requireNumber(@Nullable Enum<?> value) {
    // A stub or an accessor takes a private enum as an Object.
    if (value != null && !type.isInstance(value)) {
      throw new IllegalArgumentException("the constant " + value + " is no " + type.getName());
    }
    int number = number((E) value);
    if (number < 0) {
      throw new IllegalArgumentException(
          "the constant " + value + " is newer than the generated code; rebuild the project");
    }
    return number;
  }

  public @Nullable E constant(int number) {
    return constants.get(number);
  }

  @Override
  boolean isImmutable() {
    return true;
  }

  @Override
  void capture(@Nullable E value, Rows rows, int row, Field field, Context context) {
    rows.setBits(row, field, requireNumber(value), context);
  }

  @Override
  @Nullable E restore(
      Rows rows, int row, Field field, @Nullable E current, boolean inPlace, Context context) {
    return constant((int) rows.bits(row, field));
  }
}
