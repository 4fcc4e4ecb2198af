package dev.statecast.tests.construction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The outer instance of a struct's inner class, wherever the inner object is held. */
class InnerStructsTest extends EveryWay {
  @ReplicatedStruct
  abstract static class Boon {
    abstract int power();
  }

  @ReplicatedStruct
  static class Socket {
    Boon boon;
  }

  @Replicated
  abstract static class AmuletSpirit {
    abstract int power();
  }

  @ReplicatedStruct
  static class Amulet {
    int level;
    List<Boon> boons = new ArrayList<>();
    Socket socket = new Socket();
    AmuletSpirit familiar;

    Amulet(int level) {
      this.level = level;
    }

    class Glow extends Boon {
      @Override
      int power() {
        return level;
      }

      Amulet amulet() {
        return Amulet.this;
      }
    }

    class Wisp extends AmuletSpirit {
      @Override
      int power() {
        return level;
      }
    }
  }

  private static class FireAmulet extends Amulet {
    int heat;

    FireAmulet(int level, int heat) {
      super(level);
      this.heat = heat;
    }

    class Blaze extends Glow {
      @Override
      int power() {
        return super.power() * heat;
      }

      FireAmulet fireAmulet() {
        return FireAmulet.this;
      }
    }
  }

  /** Its inner objects are built before it is. */
  @ReplicatedStruct
  static class Totem {
    final int height;
    final List<Boon> boons;

    Totem(int height, List<Boon> boons) {
      this.height = height;
      this.boons = boons;
    }

    class Shade extends Boon {
      @Override
      int power() {
        return height;
      }
    }
  }

  static class Shrine {
    int favor = 1;

    class Grace extends Boon {
      @Override
      int power() {
        return favor;
      }
    }
  }

  @ReplicatedStruct
  static class Altar extends Shrine {
    Boon boon;
  }

  @Replicated
  static class Wearer {
    @ReplicatedProperty Amulet amulet = new Amulet(3);
    @ReplicatedProperty Totem totem;
    @ReplicatedProperty Altar altar;
    @ReplicatedProperty final Set<Boon> boons = new LinkedHashSet<>();
  }

  private final Wearer wearer = new Wearer();
  private final List<String> warnings = new ArrayList<>();

  private static List<Integer> powers(Collection<Boon> boons) {
    return boons.stream().map(Boon::power).toList();
  }

  private static Amulet amuletOf(Boon glow) {
    return ((Amulet.Glow) glow).amulet();
  }

  @InEveryWay
  void insideItsOuterStructItBelongsToThatCopy(Way way) throws IOException {
    server.onWarning(warnings::add);
    wearer.amulet.boons.add(wearer.amulet.new Glow());
    wearer.amulet.socket.boon = wearer.amulet.new Glow();

    Amulet copy = copy(way, wearer).amulet;

    assertThat(amuletOf(copy.boons.get(0))).isSameInstanceAs(copy);
    assertThat(amuletOf(copy.socket.boon)).isSameInstanceAs(copy);
    assertThat(warnings).isEmpty();
  }

  @InEveryWay
  void elsewhereItsOuterStructTravelsWithIt(Way way) throws IOException {
    Boon glow = wearer.amulet.new Glow();
    wearer.amulet.socket.boon = glow;
    wearer.boons.add(glow);
    wearer.amulet.boons.add(new Amulet(9).new Glow());

    Wearer copy = copy(way, wearer);

    assertThat(powers(copy.boons)).containsExactly(3);
    assertThat(powers(copy.amulet.boons)).containsExactly(9);
  }

  @InEveryWay
  void aSubclassSharesTheOuterInstanceOfItsParent(Way way) throws IOException {
    wearer.boons.add(new FireAmulet(2, 5).new Blaze());

    var blaze = (FireAmulet.Blaze) copy(way, wearer).boons.iterator().next();

    assertThat(blaze.power()).isEqualTo(10);
    assertThat(blaze.fireAmulet()).isSameInstanceAs(blaze.amulet());
  }

  @InEveryWay
  void theOuterStructsConstructorMayTakeIt(Way way) throws IOException {
    wearer.totem = new Totem(4, new ArrayList<>());
    wearer.totem.boons.add(wearer.totem.new Shade());

    assertThat(powers(copy(way, wearer).totem.boons)).containsExactly(4);
  }

  @InEveryWay
  void anActorsOuterStructTravelsWithIt(Way way) throws IOException {
    wearer.amulet.familiar = wearer.amulet.new Wisp();

    AmuletSpirit copy = copy(way, wearer.amulet.familiar, wearer);

    assertThat(copy.power()).isEqualTo(3);
    assertThat(other.all(Wearer.class).get(0).amulet.familiar).isSameInstanceAs(copy);
  }

  @InEveryWay
  void theOuterClassMayBeAPlainSuperclassOfTheStructAroundIt(Way way) throws IOException {
    server.onWarning(warnings::add);
    wearer.altar = new Altar();
    wearer.altar.favor = 6;
    wearer.altar.boon = wearer.altar.new Grace();

    assertThat(copy(way, wearer).altar.boon.power()).isEqualTo(6);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aReplicaFollowsEachChangeOfTheOuterInstance() throws IOException {
    Amulet own = wearer.amulet;
    Amulet twin = new Amulet(3);
    own.boons.add(twin.new Glow());
    AmuletSpirit wisp = twin.new Wisp();
    Amulet copy = copy(Way.REPLICA, wearer, wisp).amulet;

    twin.level = 8;
    network.settle();
    assertThat(powers(copy.boons)).containsExactly(8);
    assertThat(other.all(AmuletSpirit.class).get(0).power()).isEqualTo(8);

    own.boons.set(0, own.new Glow());
    network.settle();
    assertThat(amuletOf(copy.boons.get(0))).isSameInstanceAs(copy);

    own.boons.set(0, twin.new Glow());
    network.settle();
    assertThat(powers(copy.boons)).containsExactly(8);
    assertThat(copy.level).isEqualTo(3);
    network.assertConverged();
  }

  @Test
  void bothSidesWarnOnceOfAnOuterInstanceThatCannotTravel() {
    World client = network.addClient();
    List<String> onClient = new ArrayList<>();
    client.onWarning(onClient::add);
    server.onWarning(warnings::add);
    wearer.amulet.boons.addAll(List.of(new Shrine().new Grace(), new Shrine().new Grace()));

    server.spawn(wearer);
    network.settle();

    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).containsMatch("Grace is an inner class.*make it static");
    assertThat(onClient).isEqualTo(warnings);
  }

  @Test
  void structsThatHoldEachOthersInnerObjectsTravelWithAWarning() throws IOException {
    server.onWarning(warnings::add);
    Amulet partner = new Amulet(9);
    wearer.amulet.boons.add(partner.new Glow());
    partner.boons.add(wearer.amulet.new Glow());

    assertThat(powers(copy(Way.REPLICA, wearer).amulet.boons)).containsExactly(9);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).contains("Amulet is held by its outer instance");
  }
}
