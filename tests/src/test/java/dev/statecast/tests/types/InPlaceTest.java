package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.graphics.Color;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A final field's object is filled; an initializer that might be shared is never written to. */
class InPlaceTest extends ServerAndClient {
  private static final List<String> STARTER_KIT = new ArrayList<>(List.of("stick"));
  private static final Map<String, Integer> STARTER_SKILLS = new TreeMap<>(Map.of("walk", 1));
  private static final int[] STARTER_SLOTS = {1, 2};
  private static final byte[] STARTER_SKIN = {1, 2};
  private static final InPlaceStats STARTER_STATS = new InPlaceStats();

  @ReplicatedStruct
  static class InPlaceStats {
    int level = 1;
    final List<String> titles = new ArrayList<>();
  }

  @Replicated
  static class FinalKnight {
    @ReplicatedProperty final List<String> kit = new ArrayList<>(List.of("stick"));
    @ReplicatedProperty final Map<String, Integer> skills = new HashMap<>();
    @ReplicatedProperty final int[] slots = new int[2];
    @ReplicatedProperty private final InPlaceStats stats = new InPlaceStats();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final List<String> secrets = new ArrayList<>();
  }

  @Replicated
  static class StarterKnight {
    @ReplicatedProperty List<String> titles = List.of();
    @ReplicatedProperty List<String> kit = STARTER_KIT;
    @ReplicatedProperty Map<String, Integer> skills = STARTER_SKILLS;
    @ReplicatedProperty int[] slots = STARTER_SLOTS;
    @ReplicatedProperty byte[] skin = STARTER_SKIN;
    @ReplicatedProperty InPlaceStats stats = STARTER_STATS;
    @ReplicatedProperty Color tint = Color.WHITE;
  }

  @Replicated
  static class SizedKnight {
    @ReplicatedProperty final int[] slots;

    SizedKnight() {
      this(2);
    }

    SizedKnight(int slotCount) {
      slots = new int[slotCount];
    }
  }

  @Test
  void finalFieldsAreFilled() {
    FinalKnight knight = new FinalKnight();
    knight.kit.clear();
    FinalKnight copy = replicate(knight);
    assertThat(copy.kit).isEmpty();

    knight.kit.add("sword");
    knight.skills.put("parry", 2);
    knight.slots[1] = 7;
    knight.stats.level = 3;
    knight.stats.titles.add("Sir");
    network.tick();

    assertThat(copy.kit).containsExactly("sword");
    assertThat(copy.skills).containsExactly("parry", 2);
    assertThat(copy.slots).isEqualTo(new int[] {0, 7});
    assertThat(copy.stats.level).isEqualTo(3);
    assertThat(copy.stats.titles).containsExactly("Sir");
  }

  @Test
  void aFinalSecretIsEmptiedForItsOldOwner() {
    FinalKnight knight = new FinalKnight();
    knight.secrets.add("password");
    FinalKnight copy = replicate(knight);
    server.setOwner(knight, network.connectionTo(client));
    network.tick();
    assertThat(copy.secrets).containsExactly("password");

    server.setOwner(knight, null);
    network.tick();

    assertThat(copy.secrets).isEmpty();
  }

  @Test
  void aFinalArrayOfAnotherLengthIsReplaced() {
    assertThat(replicate(new SizedKnight(3)).slots).hasLength(3);
  }

  @Replicated
  static class FrozenKnight {
    @ReplicatedProperty final List<String> kit = List.of("stick");
  }

  @Test
  void aFinalUnmodifiableCollectionThatIsEqualStays() {
    FrozenKnight copy = replicate(new FrozenKnight());

    assertThat(copy.kit).containsExactly("stick");
    assertThrows(UnsupportedOperationException.class, copy.kit::clear);
  }

  @Test
  void sharedInitializersAreReplacedOnceAndThenUpdatedInPlace() {
    StarterKnight knight = new StarterKnight();
    StarterKnight copy = replicate(knight);
    List<Object> first = objectsOf(copy);

    knight.titles = List.of("Sir");
    knight.kit = List.of("sword");
    knight.skills = Map.of("parry", 2);
    knight.slots = new int[] {3, 4};
    knight.skin = new byte[] {3, 4};
    knight.stats = new InPlaceStats();
    knight.stats.level = 9;
    knight.tint = Color.RED;
    network.tick();

    network.assertConverged();
    for (int i = 0; i < first.size(); i++) {
      assertThat(objectsOf(copy).get(i)).isSameInstanceAs(first.get(i));
    }
    assertThat(STARTER_KIT).containsExactly("stick");
    assertThat(STARTER_SKILLS).containsExactly("walk", 1);
    assertThat(STARTER_SLOTS).isEqualTo(new int[] {1, 2});
    assertThat(STARTER_SKIN).isEqualTo(new byte[] {1, 2});
    assertThat(STARTER_STATS.level).isEqualTo(1);
    assertThat(Color.WHITE).isEqualTo(new Color(1, 1, 1, 1));
  }

  private static List<Object> objectsOf(StarterKnight knight) {
    return List.of(
        knight.titles, knight.kit, knight.skills, knight.slots, knight.stats, knight.tint);
  }
}
