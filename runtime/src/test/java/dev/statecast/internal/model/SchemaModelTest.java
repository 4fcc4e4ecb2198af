package dev.statecast.internal.model;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.TestSchema;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaModelTest {
  private static final String DESCRIPTION =
      """
      class Pawn = 1
      Pawn.x = 1 float
      Pawn.seed = 2 int condition=INITIAL_ONLY
      class Hero = 2 extends=Pawn condition=OWNER_ONLY
      Hero.friends = 1 set<actor>
      Hero.luck = 2 int condition=SERVER_ONLY
      class Match = 5 net-id=7
      Match.round = 1 int
      """;

  static class Pawn {
    float x;
    int seed;
  }

  static class Hero extends Pawn {
    Set<Pawn> friends;
    int luck;
  }

  static class Match {
    int round;
  }

  private final SchemaModel schema = modelOf(DESCRIPTION);
  private final ClassModel pawn = schema.require(Pawn.class);
  private final ClassModel hero = schema.require(Hero.class);

  @Test
  void anUnmarkedSubclassGoesAsItsNearestMarkedAncestor() {
    assertThat(schema.require(new Hero() {}.getClass())).isSameInstanceAs(hero);
    assertThrows(IllegalArgumentException.class, () -> schema.require(String.class));
  }

  @Test
  void aClassStacksItsAncestorsLayers() {
    assertThat(Stream.of(hero.views).map(view -> view.layer)).containsExactly(pawn, hero).inOrder();
    assertThat(pawn.hasLayer(hero)).isFalse();
    assertThat(pawn.holdsReferences).isFalse();
    assertThat(hero.hashesReference(hero.layout.fields[0])).isTrue();
  }

  @Test
  void aClassConditionNarrowsInheritedPropertiesThatHaveNone() {
    assertThat(paths(pawn.views[0].publicFields)).containsExactly("Pawn.x");
    assertThat(paths(hero.views[0].publicFields)).isEmpty();
    assertThat(paths(hero.views[0].ownerFields)).containsExactly("Pawn.x");
    assertThat(paths(hero.views[0].ownerFrozenFields)).containsExactly("Pawn.seed");
    assertThat(paths(hero.views[1].sentFields)).containsExactly("Hero.friends");
  }

  @Test
  void theFingerprintFollowsTheDescription() {
    assertThat(modelOf(DESCRIPTION).fingerprint).isEqualTo(schema.fingerprint);
    assertThat(modelOf(DESCRIPTION.replace("round = 1", "round = 2")).fingerprint)
        .isNotEqualTo(schema.fingerprint);
  }

  @Test
  void statesComeBackUnderTheirNetIds() {
    Context context = new Context(Handles.NONE, Limits.defaults());
    WireWriter out = new WireWriter();
    for (ClassModel layer : List.of(schema.require(Match.class), pawn)) {
      Rows rows = new Rows(layer.layout, 1);
      rows.setBits(
          0, layer.layout.fields[0], layer == pawn ? Float.floatToRawIntBits(1.5f) : 3, context);
      LayerEntries.write(out, layer, 600_000, rows, 0, 1, 0);
    }

    List<String> read = new ArrayList<>();
    WireReader in = WireReader.of(out.toByteArray());
    LayerEntries.readAll(
        in,
        schema,
        context,
        (layer, netId) -> {
          Rows rows = new Rows(layer.layout, 1);
          ProtobufRows.read(in, rows, 0, context);
          read.add(netId + " " + JsonPrinter.print(rows, 0));
        });

    assertThat(read).containsExactly("600000 {\"x\": 1.5}", "7 {\"round\": 3}");
  }

  private static SchemaModel modelOf(String description) {
    return TestSchema.of(description, Pawn.class, Hero.class, Match.class).model();
  }

  private static List<String> paths(Field[] fields) {
    return Stream.of(fields).map(field -> field.path).toList();
  }
}
