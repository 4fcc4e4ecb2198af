package dev.statecast.internal.schema;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DescriptionTest {
  private static final String TEXT =
      """
      class Hero = 2 condition=OWNER_ONLY extends=Pawn
      Hero.bag = 1 list<struct:game.Item>
      Hero.plan = 2 string condition=SERVER_ONLY

      class Pawn = 1

      struct game.Item
      game.Item.inside = 1 struct:game.Item
      game.Item.mode = 2 enum:game.Mode

      enum game.Mode
      game.Mode.IDLE = 1
      """;

  private final Description description = SchemaValidator.readPeer(TEXT);
  private final Declaration hero = description.find("Hero");

  @Test
  void itsTextDoesNotDependOnTheOrderOfLinesOrOnRepeatedOnes() {
    String[] reordered = TEXT.lines().sorted(Comparator.reverseOrder()).toArray(String[]::new);

    assertThat(description.toString()).isEqualTo(TEXT);
    assertThat(Description.join(reordered).toString()).isEqualTo(TEXT);
    assertThat(Description.join(TEXT, "class Pawn = 1").toString()).isEqualTo(TEXT);
  }

  @Test
  void aClassReachesItsValueTypesAlsoThroughOneThatHoldsItself() {
    assertThat(description.valueTypesOf(hero).keySet()).containsExactly("game.Item", "game.Mode");
  }

  @Test
  void aPropertyHasItsClassesConditionUnlessItHasItsOwn() {
    ClassHierarchy hierarchy = ClassHierarchy.of(description, hero);

    assertThat(hierarchy.classes()).containsExactly(hero, description.find("Pawn")).inOrder();
    assertThat(hierarchy.audienceOf(hero.member(1))).isEqualTo(Audience.OWNER_ONLY);
    assertThat(hierarchy.audienceOf(hero.member(2))).isEqualTo(Audience.SERVER_ONLY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hello                             | line 13: expected a declaration
          class Elf = 1                     | class number 1 is also on line 5
          class Elf = 0                     | expected a number from 1
          class Elf                         | has no number
          class Elf = 3 extends=Elf         | extends itself
          class Elf = 3 extends=Orc         | "Orc" is used but not described
          class Elf = 3 removed=true        | belongs in a lock file
          Elf.x = 1 int                     | no line declares "Elf"
          Hero.x = 1 int                    | number 1 is also on line 2
          Hero.x = 3                        | the type is missing
          Hero.x = 3 enum:game.Item         | is used but not described
          Hero.x = 3 int condition=MAYBE    | is not a condition
          Hero.x = 3 float precision=1e-999 | expected a precision
          game.Mode.RUN = 2 int             | a constant takes no type
          """)
  void aPeersBadLineIsNamed(String line, String problem) {
    assertThat(refusal(TEXT + line)).contains(problem);
  }

  @Test
  void aPeerCannotMakeAMessageLong() {
    assertThat(refusal("x".repeat(4096)).length()).isLessThan(200);
    assertThat(refusal("class " + "x".repeat(4096) + " = 1"))
        .matches(".{1,100} is longer than 4096 characters");
  }

  private static String refusal(String text) {
    return assertThrows(DescriptionException.class, () -> SchemaValidator.readPeer(text))
        .getMessage();
  }
}
