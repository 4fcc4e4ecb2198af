package dev.statecast.tests.construction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An inner class's object belongs to the copy of its outer instance. */
class InnerClassesTest extends EveryWay {
  @Replicated
  static class InnerRing {
    @ReplicatedProperty int level;
    @ReplicatedProperty InnerGem gem;

    @Replicated
    class InnerAura {
      @ReplicatedProperty final int bonus;

      InnerAura(int bonus) {
        this.bonus = bonus;
      }

      int power() {
        return level + bonus;
      }
    }

    @ReplicatedStruct
    class InnerGem {
      int carats;

      int worth() {
        return level * carats;
      }
    }
  }

  private static InnerRing ring(int level) {
    InnerRing ring = new InnerRing();
    ring.level = level;
    return ring;
  }

  @InEveryWay
  void eachHasItsOwnOuterActor(Way way) throws IOException {
    InnerRing small = ring(10);
    InnerRing great = ring(20);
    great.gem = great.new InnerGem();
    great.gem.carats = 3;

    var auras = copies(way, small.new InnerAura(1), great.new InnerAura(2), small, great);

    assertThat(auras.stream().map(aura -> aura.power()).toList()).containsExactly(11, 22);
    assertThat(other.all(InnerRing.class).get(1).gem.worth()).isEqualTo(60);
  }

  @Test
  void anOuterActorThatComesLateTakesThePlaceOfAStandIn() {
    InnerRing ring = ring(10);
    World client = network.addClient();
    network.settle();
    network.connectionTo(client).setFilter(actor -> actor != ring);
    server.spawn(ring);
    server.spawn(ring.new InnerAura(1));
    network.settle();
    InnerRing.InnerAura aura = client.all(InnerRing.InnerAura.class).get(0);
    assertThat(aura.power()).isEqualTo(1);

    network.connectionTo(client).setFilter(null);
    network.settle();
    assertThat(aura.power()).isEqualTo(11);

    network.connectionTo(client).setFilter(actor -> actor != ring);
    network.settle();
    assertThat(aura.power()).isEqualTo(11);
    network.assertConverged();
  }

  @Test
  void aLoadSaysThatAnOuterActorIsMissing() throws IOException {
    World world = new World(GameSchema.get());
    List<String> warnings = new ArrayList<>();
    world.onWarning(warnings::add);

    world.loadJson("{\"actors\": [{\"class\": \"InnerAura\"}]}");

    world.tick();
    assertThat(warnings.toString()).containsMatch("outer instance of .*InnerAura is not here");
  }

  @ReplicatedStruct
  static class InnerBag {
    int slots;
    final List<InnerPocket> pockets = new ArrayList<>();

    @ReplicatedStruct
    class InnerPocket {
      int used;

      int free() {
        return slots - used;
      }
    }
  }

  @Replicated
  static class InnerPorter {
    @ReplicatedProperty InnerBag bag = new InnerBag();
  }

  @InEveryWay
  void anInnerStructBelongsToTheStructThatHoldsIt(Way way) throws IOException {
    InnerPorter porter = new InnerPorter();
    porter.bag.slots = 9;
    porter.bag.pockets.add(porter.bag.new InnerPocket());
    porter.bag.pockets.get(0).used = 4;

    assertThat(copy(way, porter).bag.pockets.get(0).free()).isEqualTo(5);
  }

  @Replicated
  static class InnerRack<T> {
    @ReplicatedProperty int size;

    @Replicated
    class InnerHook {
      @ReplicatedProperty int place;

      int fromEnd() {
        return size - place;
      }
    }
  }

  @InEveryWay
  void theOuterClassMayBeGeneric(Way way) throws IOException {
    InnerRack<String> rack = new InnerRack<>();
    rack.size = 4;

    assertThat(copy(way, rack.new InnerHook(), rack).fromEnd()).isEqualTo(4);
  }

  static class Screen {
    int speed = 3;

    @Replicated
    class InnerShot {
      @ReplicatedProperty int age;

      int range() {
        return speed * age;
      }
    }
  }

  @Test
  void anOuterInstanceThatIsNoActorIsAStandInWithAWarning() {
    World client = network.addClient();
    List<String> warnings = new ArrayList<>();
    client.onWarning(warnings::add);
    Screen.InnerShot shot = new Screen().new InnerShot();
    shot.age = 2;

    server.spawn(shot);
    server.spawn(new Screen().new InnerShot());
    network.settle();

    assertThat(client.all(Screen.InnerShot.class).get(0).range()).isEqualTo(6);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).containsMatch("InnerShot.*world.factory");
  }
}
