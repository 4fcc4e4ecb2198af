package dev.statecast.internal.shape;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.TestSchema;
import dev.statecast.generated.FinalField;
import dev.statecast.generated.Shape;
import dev.statecast.generated.Shapes;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Java values into a stored value and back. */
class CopyingTest {
  private static final Shape<List<String>> TEXTS = Shapes.list(List.class, Shapes.STRING);
  private static final Shape<Set<String>> NAMES = Shapes.set(Set.class, Shapes.STRING);

  private Context context = new Context(Handles.NONE, Limits.defaults());

  @Test
  void anEqualValueIsNoChange() {
    RowCursor row = rowOf("list<string>");
    row.set(0, TEXTS, List.of("a", "b"));
    int changes = context.changes;

    row.set(0, TEXTS, Arrays.asList("a", "b"));
    assertThat(context.changes).isEqualTo(changes);

    row.set(0, TEXTS, List.of("a", "c"));
    assertThat(context.changes).isGreaterThan(changes);
  }

  @Test
  void aListThatWasBuiltIsFilledAgainButTheGamesOwnIsLeftAlone() {
    RowCursor row = rowOf("list<string>");
    row.set(0, TEXTS, List.of("a"));
    List<String> initial = new ArrayList<>(List.of("shared"));
    List<String> built = row.get(0, TEXTS, initial);
    row.set(0, TEXTS, Arrays.asList("b", null));

    assertThat(row.get(0, TEXTS, built)).isSameInstanceAs(built);
    assertThat(built).containsExactly("b", null).inOrder();
    assertThat(initial).containsExactly("shared");
  }

  @Test
  void aReplicaKeepsTheOrderOfItsInitializer() {
    RowCursor row = rowOf("set<string>");
    row.set(0, NAMES, new LinkedHashSet<>(List.of("b", "c", "a")));

    assertThat(row.get(0, NAMES)).containsExactly("b", "c", "a").inOrder();
    assertThat(row.get(0, NAMES, new TreeSet<>(Comparator.<String>reverseOrder())))
        .containsExactly("c", "b", "a")
        .inOrder();
  }

  @Test
  void aCopyThatFailsHalfWayLeavesTheLastGoodValue() {
    context = new Context(Handles.NONE, Limits.defaults().withMaxStringBytes(4));
    RowCursor row = rowOf("list<string>");
    row.set(0, TEXTS, List.of("a", "b", "c"));

    Exception refusal =
        assertThrows(
            IllegalArgumentException.class, () -> row.set(0, TEXTS, List.of("x", "too long")));

    assertThat(refusal).hasMessageThat().endsWith("(Limits.maxStringBytes)");
    assertThat(row.get(0, TEXTS)).containsExactly("a", "b", "c").inOrder();
  }

  @Test
  void aFinalArrayIsFilledInPlaceUnlessItsLengthDiffers() {
    RowCursor row = rowOf("list<int>");
    Board board = new Board();
    int[] first = board.cells;
    FinalField cells = FinalField.of(Board.class, "cells");

    row.set(0, Shapes.INT_ARRAY, new int[] {1, 2});
    row.update(0, Shapes.INT_ARRAY, board.cells, board, cells);
    assertThat(board.cells).isSameInstanceAs(first);
    assertThat(first).isEqualTo(new int[] {1, 2});

    row.set(0, Shapes.INT_ARRAY, new int[] {1, 2, 3});
    row.update(0, Shapes.INT_ARRAY, board.cells, board, cells);
    assertThat(board.cells).isEqualTo(new int[] {1, 2, 3});
  }

  private static final class Board {
    final int[] cells = new int[2];
  }

  @Test
  void aSetGoesWithoutAnActorThatIsAbsent() {
    Object here = "here";
    Object gone = "gone";
    context.handles =
        actor -> new Handle(actor.equals(here) ? 1 : 2, actor.equals(here) ? actor : null);
    Shape<Set<Object>> actors = Shapes.set(Set.class, Shapes.reference(Object.class));
    RowCursor row = rowOf("set<actor>");

    row.set(0, actors, Set.of(here, gone));

    assertThat(row.get(0, actors)).containsExactly(here);
  }

  @Test
  void tooManyKeysWithOneHashCodeAreRefused() {
    Shape<Set<List<Integer>>> pairs =
        Shapes.set(Set.class, Shapes.list(List.class, Shapes.INTEGER));
    Set<List<Integer>> colliding = new HashSet<>();
    for (int i = 0; i < 300; i++) {
      colliding.add(List.of(i, -31 * i));
    }
    RowCursor row = rowOf("set<list<int?>>");
    row.set(0, pairs, colliding);

    context.trust(/* trusted= */ true);
    assertThat(row.get(0, pairs)).hasSize(300);
    context.trust(/* trusted= */ false);
    assertThrows(IllegalArgumentException.class, () -> row.get(0, pairs));
  }

  private RowCursor rowOf(String type) {
    Layout layout = TestSchema.layout("class Box = 1\nBox.value = 1 " + type, "Box");
    return new RowCursor(new Rows(layout, 1), context);
  }
}
