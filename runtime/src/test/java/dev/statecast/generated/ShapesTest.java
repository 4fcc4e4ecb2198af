package dev.statecast.generated;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.TestSchema;
import dev.statecast.internal.shape.ConstantShape;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The built-in shapes fit the wire types that the processor describes them with. */
class ShapesTest {
  private enum Mode {
    IDLE,
    ANGRY,
    NEW
  }

  private static final String TYPES =
      """
      struct Id
      Id.high = 1 long
      Id.low = 2 long
      struct Time
      Time.seconds = 1 long
      Time.nanos = 2 int
      enum Mode
      Mode.ANGRY = 1
      Mode.IDLE = 5
      """;

  @Test
  void eachComesBackEqual() {
    assertComesBack("struct:Id", Shapes.UUID, new UUID(-1, 2));
    assertComesBack("struct:Time", Shapes.INSTANT, Instant.ofEpochSecond(-5, 7));
    assertComesBack("struct:Time", Shapes.DURATION, Duration.ofMillis(-1500));
    assertComesBack("list<long>", Shapes.BIT_SET, BitSet.valueOf(new long[] {0, Long.MIN_VALUE}));
    assertComesBack("list<double>", Shapes.DOUBLE_ARRAY, new double[] {-0.0, Double.NaN});
    assertComesBack(
        "list<char?>",
        Shapes.array(Character.class, Shapes.CHARACTER),
        new Character[] {'é', null});
    assertComesBack("bytes", Shapes.BYTES, new byte[] {-1, 0});
    assertComesBack("optional<string>", Shapes.optional(Shapes.STRING), Optional.of("a"));
    assertComesBack("optional<string>", Shapes.optional(Shapes.STRING), Optional.<String>empty());
  }

  @Test
  void anEnumIsNumberedByNameAndNotByItsOrder() {
    EnumShape<Mode> shape = Shapes.enumeration(Mode.class, "Mode", TYPES);
    assertThrows(
        IllegalArgumentException.class,
        () -> ((ConstantShape<?>) shape).requireNumber(Thread.State.NEW));

    assertThat(Stream.of(null, Mode.IDLE, Mode.ANGRY, Mode.NEW).map(shape::number))
        .containsExactly(0, 5, 1, -1)
        .inOrder();
  }

  private static <T> void assertComesBack(String type, Shape<T> shape, T value) {
    Layout layout = TestSchema.layout(TYPES + "class Box = 1\nBox.value = 1 " + type, "Box");
    Fields row = new RowCursor(new Rows(layout, 1), new Context(Handles.NONE, Limits.defaults()));
    row.set(0, shape, value);
    assertThat(row.get(0, shape)).isEqualTo(value);
  }
}
