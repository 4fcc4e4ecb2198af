package dev.statecast.internal.schema;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static final String BEFORE =
      """
      class Pawn = 1
      class Hero = 2 extends=Pawn
      Hero.gold = 1 int condition=OWNER_ONLY
      Hero.marks = 2 list<short?>
      Hero.item = 3 struct:Item
      struct Item
      Item.weight = 1 float
      rpc Hero$greet = 1 class=Hero to=AUTHORITY
      """;

  @Test
  void aSchemaDoesNotDifferFromItself() {
    assertThat(changesTo(BEFORE)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 int                        | 1 long                     | SAFE         | Hero.gold
          1 int                        | 1 int?                     | SAFE         | Hero.gold
          1 int                        | 1 short                    | BREAKING     | Hero.gold
          1 int                        | 1 float                    | INCOMPATIBLE | Hero.gold
          <short?>                     | <short>                    | BREAKING     | Hero.marks
          list<                        | set<                       | INCOMPATIBLE | Hero.marks
          1 float                      | 1 double                   | INCOMPATIBLE | Item.weight
          1 float                      | 1 float precision=0.1      | SAFE         | Item.weight
          1 float                      | 1 float unheard-of=true    | INCOMPATIBLE | Item.weight
          OWNER_ONLY                   | SERVER_ONLY                | SAFE         | Hero.gold
          OWNER_ONLY                   | INITIAL_ONLY               | BREAKING     | Hero.gold
          gold = 1 int                 | coin = 1 int formerly=gold | SAFE         | Hero.coin
          gold = 1 int                 | coin = 1 int               | INCOMPATIBLE | Hero.coin
          <short?>                     | <short?> removed=true      | SAFE         | Hero.marks
          Hero.marks = 2 list<short?>  | ''                         | BREAKING     | Hero.marks
          extends=Pawn                 | ''                         | INCOMPATIBLE | Hero
          extends=Pawn                 | extends=Pawn net-id=4      | INCOMPATIBLE | Hero
          to=AUTHORITY                 | to=AUTHORITY anyone=true   | BREAKING     | Hero$greet
          to=AUTHORITY                 | to=OBSERVERS               | INCOMPATIBLE | Hero$greet
          to=AUTHORITY                 | to=STEP                    | INCOMPATIBLE | Hero$greet
          Item                         | Thing                      | SAFE         | Hero.item
          """)
  void oneEditIsOneChange(String from, String to, Change.Effect effect, String subject) {
    List<Change> changes = changesTo(BEFORE.replace(from, to));

    assertThat(changes.stream().map(Change::subject)).containsExactly(subject);
    assertThat(changes.get(0).effect()).isEqualTo(effect);
  }

  @Test
  void peersWithALockTalkUnlessTheyWouldMisreadEachOther() {
    String narrower = BEFORE.replace("1 int", "1 short");
    String retyped = BEFORE.replace("1 int", "1 string");

    assertThat(refusal(BEFORE, narrower, /* locked= */ true)).isNull();
    assertThat(refusal(narrower, BEFORE, /* locked= */ true)).isNull();
    assertThat(refusal(BEFORE, retyped, /* locked= */ true))
        .endsWith("Hero.gold changed its type from int to string");
    assertThat(refusal(retyped, BEFORE, /* locked= */ true))
        .endsWith("Hero.gold changed its type from string to int");
  }

  @Test
  void peersWithoutOneMustBeEqual() {
    assertThat(refusal(BEFORE, BEFORE, /* locked= */ false)).isNull();
    assertThat(refusal(BEFORE, BEFORE + "Item.worth = 2 int", /* locked= */ false))
        .contains("where the client has \"Item.worth = 2 int\"");
  }

  private static List<Change> changesTo(String after) {
    List<Change> changes = new ArrayList<>();
    Comparison.run(Description.parse(BEFORE), Description.parse(after), changes::add);
    return changes;
  }

  private static String refusal(String server, String client, boolean locked) {
    return new PeerCompatibility(
            new PeerCompatibility.Side(Description.parse(server), locked),
            new PeerCompatibility.Side(Description.parse(client), locked))
        .refusal();
  }
}
