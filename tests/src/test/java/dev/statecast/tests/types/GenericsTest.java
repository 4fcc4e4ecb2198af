package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.types.GenericValues.Range;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Generic actor classes and generic value classes. */
class GenericsTest extends ServerAndClient {
  @Replicated
  static class Mount<M extends Mount<M>> {
    @ReplicatedProperty M leader;
  }

  @Replicated
  static class Pony extends Mount<Pony> {}

  @Replicated
  abstract static class Rider<Tag, M extends Mount<M>> {
    @ReplicatedProperty(onChange = "mountChanged")
    public M mount;

    @ReplicatedProperty final List<M> stable = new ArrayList<>();
    final List<M> formerMounts = new ArrayList<>();
    private M favourite;

    @ReplicatedProperty
    public M getFavourite() {
      return favourite;
    }

    public void setFavourite(M value) {
      favourite = value;
    }

    void mountChanged(M previous) {
      formerMounts.add(previous);
    }
  }

  @Replicated
  static class PonyRider extends Rider<String, Pony> {
    @ReplicatedProperty final Range<Integer> pace = new Range<>();
    @ReplicatedProperty Range<String> route = new Range<>();
  }

  private final PonyRider rider = new PonyRider();

  @Test
  void aTypeVariableTravelsAsItsActorBound() {
    Pony first = new Pony();
    Pony second = new Pony();
    second.leader = first;
    Pony firstCopy = replicate(first);
    Pony secondCopy = replicate(second);
    rider.mount = first;
    PonyRider copy = replicate(rider);
    copy.formerMounts.clear();

    rider.mount = second;
    rider.stable.add(first);
    rider.setFavourite(first);
    network.tick();

    assertThat(secondCopy.leader).isSameInstanceAs(firstCopy);
    assertThat(copy.mount).isSameInstanceAs(secondCopy);
    assertThat(copy.stable).containsExactly(firstCopy);
    assertThat(copy.getFavourite()).isSameInstanceAs(firstCopy);
    assertThat(copy.formerMounts).containsExactly(firstCopy);
  }

  @Test
  void oneAdapterServesEveryUseOfAGenericClass() {
    PonyRider copy = replicate(rider);

    rider.pace.high = 9;
    rider.route.low = "ford";
    network.tick();

    assertThat(copy.pace.high).isEqualTo(9);
    assertThat(copy.route.low).isEqualTo("ford");
    assertThat(copy.route.high).isNull();
  }
}
