package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Actors with constructors and final fields cross a border whole. */
class ConstructedActorsTest extends OnThreeServers {
  @Replicated
  static class Caravan {
    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    final long seed;

    @ReplicatedProperty final List<String> goods;

    @ReplicatedProperty(component = true)
    final CaravanDriver driver = new CaravanDriver(this);

    final CaravanDriver followed = driver;

    Caravan(long seed, List<String> goods) {
      this.seed = seed;
      this.goods = List.copyOf(goods);
    }
  }

  @Replicated
  static class CaravanDriver {
    @ReplicatedProperty final Caravan caravan;

    CaravanDriver(Caravan caravan) {
      this.caravan = caravan;
    }
  }

  /** From near the border the taker has a replica already, and from far away it has none. */
  @ParameterizedTest
  @ValueSource(doubles = {-5, -500})
  void theTakerHasEveryFinalField(double startX) {
    Caravan caravan = new Caravan(77, List.of("salt"));
    int id = west.spawn(caravan);
    ThreeServers.land(west).place(caravan, startX, 50);
    network.settle();

    ThreeServers.land(west).place(caravan, 500, 50);
    three.assertConverges();

    Caravan arrived = east.find(id, Caravan.class);
    assertThat(east.isMine(arrived)).isTrue();
    assertThat(arrived.seed).isEqualTo(77);
    assertThat(arrived.goods).containsExactly("salt");
    assertThat(arrived.driver).isSameInstanceAs(arrived.followed);
    assertThat(arrived.driver.caravan).isSameInstanceAs(arrived);
    assertThat(east.children(arrived)).containsExactly(arrived.driver);
  }
}
