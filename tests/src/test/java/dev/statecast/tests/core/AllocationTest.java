package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.management.ThreadMXBean;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The smallest object has 16 bytes, so a tick below one byte per actor makes none for each. */
class AllocationTest {
  private static final int ACTORS = 2000;
  private static final int TICKS = 20;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final World server = new World(GameSchema.get());
  private final World client = new World(GameSchema.get());
  private final List<CoreHero> heroes = Stream.generate(CoreHero::new).limit(ACTORS).toList();

  @BeforeEach
  void connect() {
    for (CoreHero hero : heroes) {
      hero.name = "hero";
      hero.target = heroes.get(0);
      server.spawn(hero);
    }
    client.onUpdate(CoreHero.class, hero -> {});
    client.connect(server.listen("mem://allocation"));
    Ticking.until(() -> !client.all(CoreHero.class).isEmpty(), server, client);
  }

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  @Test
  void forUnchangedActorsOfEveryPlainType() {
    for (int i = 0; i < ACTORS; i++) {
      server.spawn(new CoreScalars());
    }
    assertNothingPerActor(hero -> {});
  }

  @Test
  void forChangedNumbersWithCallbacks() {
    assertNothingPerActor(
        hero -> {
          hero.x++;
          hero.health += 1000;
        });
  }

  @Test
  void forOwnedActors() {
    heroes.forEach(hero -> server.setOwner(hero, server.connections().get(0)));
    assertNothingPerActor(
        hero -> {
          hero.x++;
          hero.gold++;
        });
  }

  @Test
  void forChangedReferences() {
    assertNothingPerActor(hero -> hero.target = hero.target == hero ? heroes.get(0) : hero);
  }

  @Test
  void forBorrowedActorsWhenAReplicaLeavesTheView() {
    heroes.forEach(hero -> server.handOver(hero, server.connections().get(0)));
    CoreHero passerBy = new CoreHero();
    server.spawn(passerBy);
    long bytes = 0;
    // The first round loads classes.
    for (int round = 0; round < 2; round++) {
      server.global().add(passerBy);
      Ticking.until(() -> client.all(CoreHero.class).size() > ACTORS, server, client);
      server.global().remove(passerBy);
      server.tick();
      bytes = allocatedBy(client::receive);
    }

    assertThat(client.all(CoreHero.class)).hasSize(ACTORS);
    assertThat(bytes).isLessThan(4 * ACTORS);
  }

  @Test
  void forSubscribedChannelsInWhichNothingChanges() {
    for (int i = 0; i < ACTORS; i++) {
      server.channel("room " + i).subscribe(server.connections().get(0));
    }
    server.send();

    assertThat(allocatedBy(server::send)).isLessThan(4 * ACTORS);
  }

  private static long allocatedBy(Runnable action) {
    long start = THREADS.getCurrentThreadAllocatedBytes();
    action.run();
    return THREADS.getCurrentThreadAllocatedBytes() - start;
  }

  private void assertNothingPerActor(Consumer<CoreHero> change) {
    long sending = 0;
    long receiving = 0;
    // The first half lets the buffers grow.
    for (int tick = -TICKS; tick < TICKS; tick++) {
      heroes.forEach(change);
      long start = THREADS.getCurrentThreadAllocatedBytes();
      server.tick();
      long sent = THREADS.getCurrentThreadAllocatedBytes();
      client.tick();
      if (tick >= 0) {
        receiving += THREADS.getCurrentThreadAllocatedBytes() - sent;
        sending += sent - start;
      }
    }

    CoreHero last = heroes.get(ACTORS - 1);
    CoreHero copy = client.find(server.netId(last), CoreHero.class);
    assertThat(List.of(copy.x, client.netId(copy.target)))
        .isEqualTo(List.of(last.x, server.netId(last.target)));
    assertWithMessage("bytes per sending tick").that(sending / TICKS).isLessThan(ACTORS);
    assertWithMessage("bytes per receiving tick").that(receiving / TICKS).isLessThan(ACTORS);
  }
}
