package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.spawn;

import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A save or a fill of one component goes by where it is, though no send has seen it move. */
class SavedMidMoveTest {
  @Replicated
  static class MovedBox {
    @ReplicatedProperty int weight = 1;

    @ReplicatedProperty(component = true)
    MovedBox inner;
  }

  @Replicated
  static class MovedShip {
    @ReplicatedProperty(component = true)
    MovedBox deck;

    @ReplicatedProperty(component = true, condition = Condition.SERVER_ONLY)
    MovedBox hold;

    int reads;
    private MovedBox lifeboat;

    @ReplicatedProperty(component = true)
    MovedBox getLifeboat() {
      reads++;
      return lifeboat;
    }

    void setLifeboat(MovedBox box) {
      lifeboat = box;
    }
  }

  private final World world = newWorld();
  private final MovedShip ship = spawn(world, new MovedShip());
  private final MovedShip other = spawn(world, new MovedShip());
  private final MovedBox box = new MovedBox();

  SavedMidMoveTest() {
    ship.deck = box;
    box.inner = new MovedBox();
    world.tick();
  }

  @ParameterizedTest
  @ValueSource(strings = {"own hold", "other hold", "new crate", "from the ground", "set loose"})
  void oneThatHasJustBecomeSecretIsSecret(String move) throws IOException {
    ship.deck = null;
    switch (move) {
      case "own hold" -> ship.hold = box;
      case "other hold" -> other.hold = box;
      case "new crate" -> {
        other.hold = new MovedBox();
        other.hold.inner = box;
      }
      case "from the ground" -> {
        world.setParent(box, null);
        world.tick();
        other.hold = box;
      }
      default -> {
        ship.hold = box;
        world.tick();
        world.setParent(box, null);
      }
    }

    assertThat(isFilled(box)).isFalse();
    assertThat(isFilled(box.inner)).isFalse();
    assertThat(reload(box).global().actors()).isEmpty();
    assertThat(reload(box.inner).global().actors()).isEmpty();
    world.tick();
    assertThat(isFilled(box)).isFalse();
    assertThat(world.parent(box)).isNotNull();
  }

  @Test
  void oneThatHasJustBecomePublicIsWhereItsHolderIs() throws IOException {
    ship.deck = null;
    ship.hold = box;
    world.move(other, world.channel("harbour"));
    world.tick();

    ship.hold = null;
    other.deck = box;

    assertThat(isFilled(box)).isTrue();
    assertThat(reload(box).channel("harbour").actors()).hasSize(2);
  }

  @Test
  void askingSpawnsAndEndsNothing() throws IOException {
    ship.deck = null;
    other.hold = new MovedBox();

    assertThat(isFilled(other.hold)).isFalse();
    assertThat(reload(box).all(MovedBox.class)).hasSize(2);

    assertThat(world.all(MovedBox.class)).containsExactly(box, box.inner);
    world.tick();
    assertThat(world.all(MovedBox.class)).containsExactly(other.hold);
  }

  @Test
  void oneThatHasStayedWithItsHolderLooksAtNoOther() throws IOException {
    other.reads = 0;

    save(world, box);
    assertThat(isFilled(box.inner)).isTrue();

    assertThat(other.reads).isEqualTo(0);
  }

  @Test
  void neitherDoesOneThatNoComponentPropertyCanHold() throws Exception {
    Release release =
        new Release(
            """
            @Replicated static class Item {}
            record Stack(Item[] items, String label) {}
            @Replicated static class Hero {
              int reads;
              @ReplicatedProperty(component = true) Map<String, Stack> getBag() { reads++; return null; }
              void setBag(Map<String, Stack> bag) {}
              public String toString() { return "read " + reads; }
            }
            public static void start(World world) {
              world.spawn(new Hero());
              world.spawn(new Hero());
            }
            """,
            null);
    World heroes = release.newWorld();
    List<Object> both = load(heroes, release.save()).actors();
    String before = both.get(1).toString();

    save(heroes, both.get(0));

    assertThat(both.get(1).toString()).isEqualTo(before);
  }

  private boolean isFilled(MovedBox actor) {
    MovedBoxState state = new MovedBoxState();
    MovedBoxReplicator.get().fill(actor, state, world);
    return state.hasWeight();
  }

  private World reload(Object actor) throws IOException {
    World into = newWorld();
    load(into, save(world, actor));
    return into;
  }
}
