package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * An element that is the same object as in the last frame is looked into unless it is immutable.
 */
class SameElementsTest extends ServerAndClient {
  sealed interface Exhibit {}

  record Plaque(String text) implements Exhibit {}

  @SuppressWarnings("ArrayRecordComponent") // The array is what changes.
  record Tally(int[] counts) implements Exhibit {}

  @SuppressWarnings("ArrayRecordComponent") // The array is what changes.
  record Scroll(byte[] ink) implements Exhibit {}

  record Bundle(Optional<List<String>> labels) implements Exhibit {}

  record Pin(Vector2 place) implements Exhibit {}

  record Portrait(Archive sitter) implements Exhibit {}

  @ReplicatedStruct
  static final class Dial implements Exhibit {
    int hour;
  }

  @Replicated
  static class Archive {
    @ReplicatedProperty final List<Exhibit> exhibits = new ArrayList<>(List.of(new Plaque("a")));
  }

  private final Archive archive = new Archive();

  @Test
  void aChangeInsideARecordsMutablePartArrives() {
    Tally tally = new Tally(new int[1]);
    Scroll scroll = new Scroll(new byte[1]);
    Bundle bundle = new Bundle(Optional.of(new ArrayList<>()));
    Pin pin = new Pin(new Vector2());
    Dial dial = new Dial();
    replicate(archive);

    assertThat(arrived(tally, () -> tally.counts[0] = 1).counts[0]).isEqualTo(1);
    assertThat(arrived(scroll, () -> scroll.ink[0] = 2).ink[0]).isEqualTo(2);
    assertThat(arrived(bundle, () -> bundle.labels.orElseThrow().add("x"))).isEqualTo(bundle);
    assertThat(arrived(pin, () -> pin.place.x = 3).place.x).isEqualTo(3);
    assertThat(arrived(dial, () -> dial.hour = 4).hour).isEqualTo(4);
  }

  @Test
  void aRecordsActorArrivesOnceItIsSpawned() {
    Archive sitter = new Archive();
    replicate(archive);
    archive.exhibits.add(new Portrait(sitter));
    network.tick();
    Archive sitterReplica = replicate(sitter);

    assertThat(replica(client, archive).exhibits.get(1)).isEqualTo(new Portrait(sitterReplica));
  }

  /** Puts an exhibit among immutable ones, changes it some frames later, and gives its replica. */
  @SuppressWarnings("unchecked") // A replica has the class of its original.
  private <T extends Exhibit> T arrived(T exhibit, Runnable change) {
    archive.exhibits.subList(1, archive.exhibits.size()).clear();
    network.tick();
    archive.exhibits.add(exhibit);
    network.tick();
    archive.exhibits.set(0, new Plaque("beside " + exhibit.getClass().getSimpleName()));
    network.tick();
    change.run();
    network.tick();
    return (T) replica(client, archive).exhibits.get(1);
  }
}
