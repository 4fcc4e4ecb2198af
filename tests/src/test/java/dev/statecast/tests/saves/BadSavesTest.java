package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.saveAll;
import static dev.statecast.tests.saves.Saves.spawn;
import static dev.statecast.tests.saves.Saves.spawnFamily;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.NetId;
import dev.statecast.SaveException;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.fuzz.SaveBlocks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BadSavesTest {
  private final World world = newWorld();
  private byte[] good;

  @BeforeEach
  void saveAFamily() throws IOException {
    World source = newWorld();
    good = save(source, spawnFamily(source));
  }

  @Test
  void everyCutIsRefused() {
    assertThat(refusal(world, new byte[0])).contains("empty");
    for (int length = 1; length < good.length; length++) {
      assertThat(refusal(world, Arrays.copyOf(good, length))).contains("cut short");
    }
    assertThat(world.spawn(new SavedHero())).isEqualTo(newWorld().spawn(new SavedHero()));
  }

  @Test
  void everyChangedByteIsRefused() {
    for (int at = 0; at < good.length; at++) {
      byte[] bad = good.clone();
      bad[at] ^= (byte) (1 << (at % 8));
      assertThat(refusal(world, bad)).containsMatch("corrupt|not a Statecast save");
    }
  }

  @Test
  void damageUnderARightChecksumLoadsOrIsRefused() throws IOException {
    Random random = new Random(3);
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
      try {
        load(world, damaged(random)).roots().forEach(world::despawn);
      } catch (SaveException e) {
        refused++;
      }
      assertThat(world.all(Object.class)).isEmpty();
    }
    assertThat(refused).isGreaterThan(0);
    assertThat(refused).isLessThan(1500);
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() throws IOException {
    assertThat(refusal(world, print(good).getBytes(StandardCharsets.UTF_8))).contains("loadJson");
    good[8] = 3;
    assertThat(refusal(world, good)).contains("format version 3");
  }

  @Test
  void eachLimitIsNamed() {
    Limits limits = Limits.defaults();
    assertThat(refusal(newWorld(limits.withMaxSaveBytes(good.length - 1)), good))
        .contains("maxSaveBytes");
    assertThat(refusal(newWorld(limits.withMaxStringBytes(5)), good)).contains("maxStringBytes");
    assertThat(refusal(newWorld(limits.withMaxCollectionSize(2)), good))
        .contains("maxCollectionSize");
    assertThat(refusal(newWorld(limits.withMaxNesting(1)), good)).contains("maxNesting");
  }

  @Test
  void whatAWorldCouldNotLoadItDoesNotSave() throws IOException {
    World exact = newWorld(Limits.defaults().withMaxSaveBytes(good.length));
    SavedHero hero = load(exact, good).root(SavedHero.class);
    assertThat(save(exact, hero)).isEqualTo(good);

    hero.name += "!";
    assertThat(assertThrows(SaveException.class, () -> save(exact, hero)))
        .hasMessageThat()
        .contains("maxSaveBytes");
  }

  @Test
  void aTakenFixedIdUndoesTheLoadUnseenByClients() throws IOException {
    spawnFamily(world);
    spawn(world, new SavedCalendar());
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      spawn(network.server(), new SavedCalendar());
      network.settle();
      List<Object> seen = new ArrayList<>();
      network.client(0).onSpawn(Object.class, seen::add);

      assertThat(refusal(network.server(), saveAll(world)))
          .contains("SavedCalendar has a fixed NetId");

      network.settle();
      network.assertConverged();
      assertThat(seen).isEmpty();
    }
  }

  @Test
  void aFailedLoadHandsPooledObjectsBack() {
    SavedHero pooled = new SavedHero();
    List<SavedHero> freed = new ArrayList<>();
    world.factory(SavedHero.class, () -> pooled, freed::add);
    world.factory(SavedValues.class, () -> null);

    assertThat(refusal(world, good)).contains("cannot make a SavedValues");
    assertThat(freed).containsExactly(pooled);
  }

  @Test
  void tooFewNetIdsAreRefusedBeforeAnyIsTaken() {
    for (int i = 0; i < NetId.MAX_COUNTER - 2; i++) {
      world.spawn(new SavedItem());
    }

    assertThat(assertThrows(SaveException.class, () -> load(world, good)))
        .hasMessageThat()
        .contains("withConnectionIds");
    assertThat(NetId.counter(world.spawn(new SavedItem()))).isEqualTo(NetId.MAX_COUNTER - 1);
  }

  private static String refusal(World world, byte[] save) {
    List<Object> before = world.all(Object.class);
    SaveException refusal = assertThrows(SaveException.class, () -> load(world, save));
    assertThat(world.all(Object.class)).containsExactlyElementsIn(before);
    return refusal.getMessage();
  }

  /**
   * Changes one byte of one block, and writes the checksums as docs/reference/save-format.md
   * describes them.
   */
  private byte[] damaged(Random random) {
    List<byte[]> blocks = SaveBlocks.of(good);
    byte[] block = blocks.get(random.nextInt(2));
    block[random.nextInt(block.length)] = (byte) random.nextInt();
    return SaveBlocks.toSave(blocks);
  }
}
