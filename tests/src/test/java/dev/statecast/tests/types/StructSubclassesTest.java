package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StructSubclassesTest extends ServerAndClient {
  @ReplicatedStruct
  abstract static class Ware {
    int count = 1;
  }

  static class Blade extends Ware {
    int damage;
  }

  @ReplicatedStruct
  static class Sabre extends Blade {
    float curve;
  }

  static class Cutlass extends Sabre {}

  private static final class Tonic extends Ware {
    private final String flavour;

    private Tonic(String flavour, int count) {
      this.flavour = flavour.strip();
      this.count = count;
    }
  }

  static class Satchel extends Ware {
    final List<Ware> contents = new ArrayList<>();
    Pedlar maker;

    class Pocket extends Ware {
      Satchel satchel() {
        return Satchel.this;
      }
    }
  }

  @ReplicatedAsParent
  static class CursedBlade extends Blade {
    Thread curse;
  }

  sealed interface Goods {}

  record Coins(int count) implements Goods {}

  static non-sealed class Dagger extends Blade implements Goods {}

  static class Dirk extends Dagger {}

  @ReplicatedEvent
  record WareOffered(Ware ware) {}

  @Replicated
  static class Pedlar {
    @ReplicatedProperty Ware held;
    @ReplicatedProperty Blade blade;
    @ReplicatedProperty Sabre sabre;
    @ReplicatedProperty Class<? extends Blade> wanted;
    @ReplicatedProperty final Set<Class<? extends Ware>> known = new HashSet<>();
    @ReplicatedProperty Goods goods;
    @ReplicatedProperty final List<Ware> bag = new ArrayList<>();
    @ReplicatedProperty final Map<Ware, Integer> prices = new LinkedHashMap<>();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final Ware hidden = new Blade();

    @Rpc(To.OBSERVERS)
    void give(Ware ware) {
      bag.add(ware);
    }
  }

  private final Pedlar pedlar = new Pedlar();
  private final List<String> warnings = new ArrayList<>();

  private static <B extends Blade> B blade(B blade, int damage) {
    blade.damage = damage;
    return blade;
  }

  private static List<String> classes(Iterable<Ware> wares) {
    List<String> names = new ArrayList<>();
    wares.forEach(ware -> names.add(ware.getClass().getSimpleName()));
    return names;
  }

  @Test
  void eachArrivesAndLoadsAsItself() throws IOException {
    Satchel satchel = new Satchel();
    satchel.contents.addAll(List.of(new Tonic("mint", 3), satchel.new Pocket()));
    satchel.maker = pedlar;
    pedlar.held = satchel;
    pedlar.blade = blade(new Cutlass(), 7);
    pedlar.sabre = blade(new Cutlass(), 8);
    pedlar.sabre.curve = 0.5f;
    pedlar.bag.addAll(List.of(blade(new Blade(), 1), new Sabre(), new Cutlass()));
    pedlar.prices.put(new Sabre(), 1);
    pedlar.prices.put(new Cutlass(), 2);

    for (Pedlar copy : copies(pedlar)) {
      Satchel held = (Satchel) copy.held;
      Tonic tonic = (Tonic) held.contents.get(0);
      assertThat(tonic.flavour + tonic.count).isEqualTo("mint3");
      assertThat(((Satchel.Pocket) held.contents.get(1)).satchel()).isSameInstanceAs(held);
      assertThat(held.maker).isSameInstanceAs(copy);
      assertThat(((Cutlass) copy.blade).damage).isEqualTo(7);
      assertThat(((Cutlass) copy.sabre).curve).isEqualTo(0.5f);
      assertThat(classes(copy.bag)).containsExactly("Blade", "Sabre", "Cutlass").inOrder();
      assertThat(classes(copy.prices.keySet())).containsExactly("Sabre", "Cutlass").inOrder();
    }
    assertThat(server.toJson(pedlar))
        .contains("{\"count\": 1, \"class\": {\"Blade\": {\"damage\": 1}}}");
  }

  @Test
  void aClassOfTheFamilyIsAValue() throws IOException {
    pedlar.wanted = CursedBlade.class;
    pedlar.known.addAll(List.of(Ware.class, Tonic.class, Cutlass.class));

    for (Pedlar copy : copies(pedlar)) {
      assertThat(copy.wanted).isEqualTo(Blade.class);
      assertThat(copy.known).isEqualTo(pedlar.known);
    }
  }

  @Test
  void aCaseOfASealedTypeMayBeASubclassAndHaveSome() throws IOException {
    pedlar.goods = blade(new Dirk(), 3);

    for (Pedlar copy : copies(pedlar)) {
      assertThat(((Dirk) copy.goods).damage).isEqualTo(3);
    }
  }

  @Test
  void aChangeOfAFieldIsInPlaceAndAChangeOfClassIsNot() {
    pedlar.held = new Cutlass();
    Pedlar replica = replicate(pedlar);
    Ware first = replica.held;

    ((Cutlass) pedlar.held).curve = 2;
    network.tick();
    assertThat(replica.held).isSameInstanceAs(first);
    assertThat(((Cutlass) first).curve).isEqualTo(2f);

    pedlar.held = new Sabre();
    network.tick();
    assertThat(replica.held.getClass()).isEqualTo(Sabre.class);
  }

  @Test
  void aPeerThatMissedTheStepsBetweenGetsTheLastClass() {
    pedlar.held = new Cutlass();
    Pedlar replica = replicate(pedlar);
    network.stall(client);
    pedlar.held = null;
    network.tick();
    pedlar.held = new Blade();
    network.tick();
    network.resume(client);
    network.settle();

    assertThat(replica.held.getClass()).isEqualTo(Blade.class);
  }

  @Test
  void eventsAndRpcsHoldThem() {
    Pedlar replica = replicate(pedlar);
    client.on(WareOffered.class, (from, offer) -> replica.bag.add(offer.ware()));

    server.sendToAll(new WareOffered(new Tonic("lime", 1)));
    PedlarRpc.give(server, pedlar, new Cutlass());
    network.settle();

    assertThat(classes(replica.bag)).containsExactly("Tonic", "Cutlass").inOrder();
  }

  @Test
  void anAnonymousOneTravelsAsItsParentAndIsReportedOnce() throws IOException {
    server.onWarning(warnings::add);
    pedlar.bag.addAll(List.of(blade(new Sabre() {}, 4), blade(new CursedBlade(), 5)));

    for (Pedlar copy : copies(pedlar)) {
      assertThat(classes(copy.bag)).containsExactly("Sabre", "Blade").inOrder();
      assertThat(((Blade) copy.bag.get(1)).damage).isEqualTo(5);
    }
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).contains("as its superclass " + Sabre.class.getName());
  }

  @Test
  void anAnonymousOneOfAnAbstractStructIsAnError() {
    pedlar.held = new Ware() {};

    assertThat(assertThrows(ReplicationException.class, () -> replicate(pedlar)))
        .hasMessageThat()
        .contains("cannot travel as the abstract");
  }

  @Test
  void anOldOwnerForgetsASubclasssFields() {
    ((Blade) pedlar.hidden).damage = 9;
    Pedlar replica = replicate(pedlar);
    server.setOwner(pedlar, network.connectionTo(client));
    network.settle();
    assertThat(((Blade) replica.hidden).damage).isEqualTo(9);

    server.setOwner(pedlar, null);
    network.settle();

    assertThat(((Blade) replica.hidden).damage).isEqualTo(0);
  }

  @Test
  void unchangedOnesMakeNoGarbage() {
    try (World world = new World(GameSchema.get())) {
      world.onWarning(warnings::add);
      for (int i = 0; i < 500; i++) {
        pedlar.bag.addAll(List.of(new Cutlass(), new Tonic("mint", i), new Sabre() {}));
      }
      world.spawn(pedlar);
      long least =
          LongStream.range(0, 6).map(frame -> Allocations.of(world::tick)).min().orElseThrow();
      assertThat(least).isLessThan(500);
    }
  }
}
