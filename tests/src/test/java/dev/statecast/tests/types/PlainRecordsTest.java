package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.generated.Shape;
import dev.statecast.generated.Shapes;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * A record with plain accessors is read once. The shape counts the reads, since an accessor that
 * did would not be plain.
 */
class PlainRecordsTest {
  record Seal(String motto) {}

  @Replicated
  static class Chancery {
    @ReplicatedProperty Seal seal;
    @ReplicatedProperty Seal[] array;
    @ReplicatedProperty List<Optional<Seal>> list;
    @ReplicatedProperty Map<Seal, Seal> map;
  }

  private final Layout layout = Internals.model(GameSchema.get()).require(Chancery.class).layout;
  private final Context context = new Context(Handles.NONE, Limits.defaults());
  private final RowCursor stored = RowCursor.of(new Rows(layout, 1), context);
  private final List<String> read = new ArrayList<>();
  private final Shape<Seal> seal =
      Shapes.record(
          Seal.class,
          (value, to) -> {
            read.add(value.motto());
            to.set(0, Shapes.STRING, value.motto());
          },
          from -> new Seal(from.get(0, Shapes.STRING)));

  @Test
  void aPropertyOrAMapAtRestIsNotRead() {
    Map<Seal, Seal> map = new HashMap<>(Map.of(new Seal("key"), new Seal("value")));
    rest("seal", seal, new Seal("own"));
    rest("map", Shapes.map(Map.class, seal, seal), map);
  }

  @Test
  void onlyNewElementsAreRead() {
    Shape<Seal[]> ofArray = Shapes.array(Seal.class, seal);
    Shape<List<Optional<Seal>>> ofList = Shapes.list(List.class, Shapes.optional(seal));
    Seal[] array = {new Seal("first"), null};
    List<Optional<Seal>> list = new ArrayList<>(List.of(Optional.of(new Seal("old"))));
    rest("array", ofArray, array);
    rest("list", ofList, list);

    array[1] = new Seal("second");
    list.add(Optional.of(new Seal("new")));
    assertThat(diff("array", ofArray, array)).containsExactly("second");
    assertThat(diff("list", ofList, list)).containsExactly("new");
  }

  private <T> void rest(String property, Shape<T> shape, T value) {
    assertThat(diff(property, shape, value)).isNotEmpty();
    diff(property, shape, value);
    assertThat(diff(property, shape, value)).isEmpty();
  }

  /** Returns the mottos of the seals that were read. */
  private <T> List<String> diff(String property, Shape<T> shape, T value) {
    Field field =
        Arrays.stream(layout.fields)
            .filter(each -> each.path.endsWith("." + property))
            .findFirst()
            .orElseThrow();
    read.clear();
    context.notesSeen = true;
    stored.set(field.index, shape, value);
    context.stamp++;
    return read;
  }
}
