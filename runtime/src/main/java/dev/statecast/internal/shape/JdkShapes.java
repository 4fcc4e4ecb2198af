package dev.statecast.internal.shape;

import dev.statecast.generated.Fields;
import dev.statecast.generated.Shape;
import dev.statecast.generated.Struct;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The value types of the JDK that need no adapter. */
public final class JdkShapes {
  public static final Shape<UUID> UUIDS =
      immutable(
          UUID.class,
          (id, to) -> {
            to.setLong(0, id.getMostSignificantBits());
            to.setLong(1, id.getLeastSignificantBits());
          },
          from -> new UUID(from.getLong(0), from.getLong(1)));

  public static final Shape<Instant> INSTANTS =
      immutable(
          Instant.class,
          (instant, to) -> setTime(to, instant.getEpochSecond(), instant.getNano()),
          from -> Instant.ofEpochSecond(from.getLong(0), from.getInt(1)));

  public static final Shape<Duration> DURATIONS =
      immutable(
          Duration.class,
          (duration, to) -> setTime(to, duration.getSeconds(), duration.getNano()),
          from -> Duration.ofSeconds(from.getLong(0), from.getInt(1)));

  private JdkShapes() {}

  public static <T> Shape<Optional<T>> optional(Shape<T> value) {
    return JdkShapes.<Optional<T>>immutable(
        Optional.class,
        (optional, to) -> to.set(0, value, optional.orElse(null)),
        from -> Optional.ofNullable(from.get(0, value)));
  }

  private static void setTime(Fields to, long seconds, int nanos) {
    to.setLong(0, seconds);
    to.setInt(1, nanos);
  }

  private static <T> Shape<T> immutable(
      Class<? super T> type, BiConsumer<T, Fields> reader, Function<Fields, T> builder) {
    Struct<T> struct =
        new Struct<>() {
          @Override
          public void read(T value, Fields to) {
            reader.accept(value, to);
          }

          @Override
          public T write(Fields from, @Nullable T reuse) {
            return builder.apply(from);
          }
        };
    return new RecordShape<>(type, struct, /* isImmutable= */ true);
  }
}
