package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FiltersTest extends TwoClients {
  private final InterestUnit thief = spawn("thief");

  @Test
  void oneHidesAnActorAndItsChildrenFromTheBytesOfOneConnection() {
    List<byte[]> bytes = network.record(a);
    thief.weapon = InterestUnit.named("dagger");
    thief.health = 1;
    spawn("guard");
    toA.setFilter(actor -> ((InterestUnit) actor).health == 0);
    frame();
    assertThat(text(bytes)).contains("guard");
    assertThat(text(bytes)).doesNotContainMatch("thief|dagger");
    assertThat(names(b)).containsExactly("thief", "dagger", "guard");

    thief.health = 0;
    frame();
    assertThat(names(a)).containsExactly("thief", "dagger", "guard");
  }

  @Test
  void whatItHidesLeavesTheViewAndComesBackWithoutIt() {
    List<String> log = lifecycle(a);
    frame();
    toA.setFilter(actor -> false);
    frame();
    toA.setFilter(null);
    frame();
    assertThat(log).containsExactly("thief came", "thief LEFT_VIEW", "thief came").inOrder();
  }

  @Test
  void oneNeverHidesWhatThePeerOwns() {
    toA.setFilter(actor -> false);
    server.setOwner(thief, toA);
    frame();
    assertThat(names(a)).containsExactly("thief");
  }

  @Test
  void oneThatFailsHidesAndIsReported() {
    toA.setFilter(server::despawn);

    assertThrows(ReplicationException.class, this::frame);

    assertThat(names(a)).isEmpty();
    assertThat(names(b)).containsExactly("thief");
    toA.setFilter(null);
  }
}
