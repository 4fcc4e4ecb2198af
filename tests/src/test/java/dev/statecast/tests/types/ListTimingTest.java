package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Lists that change in the very frame of a spawn, a join or another list's change. */
class ListTimingTest extends ServerAndClient {
  @ReplicatedStruct
  static class SatchelCoin {
    int value;
  }

  @Replicated
  static class Satchel {
    @ReplicatedProperty(onChange = "numbersChanged")
    final List<Integer> numbers = new ArrayList<>();

    @ReplicatedProperty final List<SatchelCoin> coins = new ArrayList<>();
    @ReplicatedProperty final List<Satchel> nested = new ArrayList<>();
    int changes;

    void numbersChanged() {
      changes++;
    }
  }

  private final Satchel satchel = new Satchel();

  @Test
  void anElementAddedInTheFrameOfTheSpawnAndOfAJoinIsThereOnce() {
    World joining =
        joinDuring(
            () -> {
              server.spawn(satchel);
              satchel.numbers.add(7);
            });

    for (int tick = 0; tick <= 10; tick++) {
      assertThat(replica(joining, satchel).numbers).containsExactly(7);
      assertThat(replica(client, satchel).numbers).containsExactly(7);
      network.tick();
    }
  }

  @Test
  void aListThatIsClearedAndRefilledIsOneChangeAndTheSameAgainIsNone() {
    satchel.numbers.addAll(List.of(1, 2, 3));
    Satchel copy = replicate(satchel);
    copy.changes = 0;
    Runnable refill =
        () -> {
          satchel.numbers.clear();
          satchel.numbers.add(8);
          satchel.numbers.add(9);
        };

    World joining = joinDuring(refill);
    assertThat(copy.numbers).containsExactly(8, 9).inOrder();
    assertThat(replica(joining, satchel).numbers).containsExactly(8, 9).inOrder();

    refill.run();
    assertThat(bytesOfNextTick()).isEqualTo(0);
    assertThat(copy.changes).isEqualTo(1);
  }

  @Test
  void anItemMovesBetweenTwoListsInOneTick() {
    SatchelCoin coin = new SatchelCoin();
    coin.value = 5;
    Satchel purse = new Satchel();
    Satchel other = new Satchel();
    satchel.coins.add(coin);
    satchel.nested.add(purse);
    Satchel purseCopy = replicate(purse);
    Satchel from = replicate(satchel);
    Satchel to = replicate(other);

    other.coins.add(satchel.coins.remove(0));
    other.nested.add(satchel.nested.remove(0));
    network.tick();

    assertThat(from.coins).isEmpty();
    assertThat(from.nested).isEmpty();
    assertThat(to.coins.stream().map(each -> each.value)).containsExactly(5);
    assertThat(to.nested).containsExactly(purseCopy);
  }

  /** Makes the change just before the server sends a new client its first frame. */
  private World joinDuring(Runnable change) {
    World joining = network.addClient();
    server.onConnection(connection -> change.run());
    for (int i = 0; i < 10 && server.connections().size() < 2; i++) {
      network.tick();
    }
    assertThat(server.connections()).hasSize(2);
    return joining;
  }
}
