package dev.statecast.internal.value;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.TestSchema;
import org.junit.jupiter.api.Test;

/** The game edits a list of references, one of whose targets it sees as null. */
class AbsentMergeTest {
  private static final int ABSENT = 9;

  private final Layout layout =
      TestSchema.layout("class Team = 1\nTeam.members = 1 list<actor>", "Team");
  private final Field members = layout.fields[0];
  private final Context context = new Context(Handles.NONE, Limits.defaults());

  @Test
  void theAbsentTargetMovesWithItsNull() {
    assertThat(merged(list(3, 1, 0, 2))).isEqualTo("[3, 1, 9, 2]");
  }

  @Test
  void removingItsNullRemovesIt() {
    assertThat(merged(list(1, 2))).isEqualTo("[1, 2]");
  }

  @Test
  void anUntouchedListStaysWhole() {
    assertThat(merged(list(1, 0, 2))).isEqualTo("[1, 9, 2]");
  }

  private String merged(AbsentMerge.Cell now) {
    AbsentMerge.Cell result = list();
    new AbsentMerge(context, netId -> netId == ABSENT)
        .merge(now, list(1, 0, 2), list(1, ABSENT, 2), result);
    return JsonPrinter.print(result.rows(), 0, members);
  }

  private AbsentMerge.Cell list(int... netIds) {
    ListValue list = (ListValue) ((CompositeCodec<?>) members.codec).create(context);
    list.beginWhole(netIds.length, context);
    for (int slot = 0; slot < netIds.length; slot++) {
      list.setObject(
          slot, list.element, netIds[slot] == 0 ? null : new Handle(netIds[slot], null), context);
    }
    Rows rows = new Rows(layout, 1);
    rows.setObject(0, members, list, context);
    return new AbsentMerge.Cell(rows, 0, members);
  }
}
