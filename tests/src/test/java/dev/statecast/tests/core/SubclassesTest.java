package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Subclasses that have no mark of their own. */
class SubclassesTest {
  @Replicated(name = "SubBuff")
  static class Buff {
    @ReplicatedProperty int turns;
  }

  abstract static class Ailment<T> extends Buff {}

  static class Poison extends Ailment<String> {}

  private static final class Venom extends Poison {
    private Venom(int turns) {
      this.turns = turns;
    }
  }

  static class Burning extends Buff {
    @ReplicatedProperty int heat;
    int flares;

    @Rpc(To.OBSERVERS)
    void flare() {
      flares++;
    }
  }

  static class Ring extends Buff {
    private final class Aura extends Buff {
      Ring ring() {
        return Ring.this;
      }
    }
  }

  @ReplicatedAsParent
  static class ScriptedPoison extends Poison {}

  static class BossPoison extends ScriptedPoison {}

  @Replicated
  static class PublicPoison extends ScriptedPoison {}

  static class DrawnBuff extends Buff {}

  @Replicated(needsFactory = true)
  static class Sprite {
    @ReplicatedProperty int frame;
  }

  static class ServerSprite extends Sprite {}

  static class ClientSprite extends Sprite {}

  @Replicated(condition = Condition.SERVER_ONLY)
  static class Plot {}

  static class Ambush extends Plot {}

  @Replicated(netId = 7714, dormant = true)
  static class Climate {
    @ReplicatedProperty int rain;
  }

  static class Monsoon extends Climate {}

  private final TestNetwork net = new TestNetwork(GameSchema.get(), 1);
  private final World server = net.server();
  private final World client = net.client(0);
  private final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void listen() {
    server.onWarning(warnings::add);
    client.onWarning(warnings::add);
  }

  @AfterEach
  void close() {
    net.close();
  }

  private static List<Class<?>> classesIn(World world) {
    return world.all(Object.class).stream().<Class<?>>map(Object::getClass).toList();
  }

  private static byte[] save(World world) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    world.saveAll(out);
    return out.toByteArray();
  }

  @Test
  void eachArrivesAndLoadsAsItself() throws IOException {
    Ring ring = new Ring();
    List<Buff> buffs = List.of(new Poison(), new Venom(3), new Burning(), ring, ring.new Aura());
    buffs.forEach(server::spawn);
    net.settle();
    try (World loaded = new World(GameSchema.get())) {
      loaded.load(new ByteArrayInputStream(save(server)));
      for (World world : List.of(client, loaded)) {
        assertThat(classesIn(world)).containsExactlyElementsIn(classesIn(server));
        assertThat(world.all(Venom.class).get(0).turns).isEqualTo(3);
        assertThat(world.all(Ring.Aura.class).get(0).ring())
            .isSameInstanceAs(world.all(Ring.class).get(0));
      }
      assertThat(loaded.loadJson(server.toJson(buffs.get(1))).roots().get(0))
          .isInstanceOf(Venom.class);
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void oneMayDeclarePropertiesAndRpcs() {
    Burning burning = new Burning();
    burning.heat = 9;
    server.spawn(burning);
    net.settle();
    BurningRpc.flare(server, burning);
    net.settle();
    Burning replica = client.all(Burning.class).get(0);
    assertThat(List.of(replica.heat, replica.flares)).containsExactly(9, 1).inOrder();
  }

  @Test
  void asParentHoldsUntilTheNextMark() {
    List.of(new ScriptedPoison(), new BossPoison(), new BossPoison() {}, new PublicPoison())
        .forEach(server::spawn);
    net.settle();
    assertThat(classesIn(client))
        .containsExactly(Poison.class, Poison.class, Poison.class, PublicPoison.class);
    assertThat(GameSchema.get().description()).doesNotContain("ScriptedPoison");
    assertThat(warnings).isEmpty();
  }

  @Test
  void oneThatTheSchemaCannotKnowIsReportedOnce() throws IOException {
    for (int i = 0; i < 2; i++) {
      server.spawn(new Poison() {});
      net.settle();
      save(server);
    }
    assertThat(classesIn(client)).containsExactly(Poison.class, Poison.class);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).contains("as its superclass " + Poison.class.getName());
    assertThat(warnings.get(0)).contains("@ReplicatedAsParent");
  }

  @Test
  void aFactoryServesItsOwnClassAlone() {
    List<Buff> freed = new ArrayList<>();
    client.factory(Buff.class, DrawnBuff::new, freed::add);
    List<Buff> buffs = List.of(new Buff(), new Poison());
    buffs.forEach(server::spawn);
    net.settle();
    assertThat(classesIn(client)).containsExactly(DrawnBuff.class, Poison.class);
    buffs.forEach(server::despawn);
    net.settle();
    assertThat(freed.stream().map(Object::getClass).toList()).containsExactly(DrawnBuff.class);
  }

  @Test
  void aLoadedActorKeepsItsClassWhateverItsFactoryMakes() throws IOException {
    try (World first = new World(GameSchema.get())) {
      first.spawn(new Buff());
      server.factory(Buff.class, DrawnBuff::new);
      Object loaded = server.load(new ByteArrayInputStream(save(first))).roots().get(0);
      net.settle();
      assertThat(loaded).isInstanceOf(DrawnBuff.class);
      assertThat(classesIn(client)).containsExactly(Buff.class);
      assertThat(server.toJson(loaded)).contains("\"class\": \"SubBuff\"");
      assertThat(warnings).isEmpty();
    }
  }

  @Test
  void aClassThatNeedsItsFactoryLendsItToSubclasses() throws IOException {
    client.factory(Sprite.class, ClientSprite::new);
    ServerSprite sprite = new ServerSprite();
    server.spawn(sprite);
    server.spawn(new ServerSprite());
    net.settle();
    sprite.frame = 4;
    net.settle();
    assertThat(client.all(ClientSprite.class).stream().map(each -> each.frame).toList())
        .containsExactly(4, 0);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).contains("ServerSprite is made by the factory of");

    try (World loaded = new World(GameSchema.get())) {
      loaded.onWarning(warnings::add);
      loaded.factory(Sprite.class, ClientSprite::new);
      loaded.load(new ByteArrayInputStream(save(server)));
      assertThat(classesIn(loaded)).containsExactly(ClientSprite.class, ClientSprite.class);
    }
    client.factory(ServerSprite.class, ServerSprite::new);
    server.spawn(new ServerSprite());
    net.settle();
    assertThat(client.all(ServerSprite.class)).hasSize(1);
  }

  @Test
  void secrecyTheFixedNetIdAndDormancyAreInherited() {
    Monsoon monsoon = new Monsoon();
    server.spawn(monsoon);
    server.spawn(new Ambush());
    net.settle();
    monsoon.rain = 5;
    net.tick();
    net.tick();
    assertThat(classesIn(client)).containsExactly(Monsoon.class);
    assertThat(client.find(7714, Monsoon.class).rain).isEqualTo(0);
    server.wake(monsoon);
    net.settle();
    assertThat(client.find(7714, Monsoon.class).rain).isEqualTo(5);
  }

  @Test
  void acceptingAClassAcceptsItsSubclassesAndNotItsParent() {
    server.accept(Poison.class);
    net.settle();
    client.spawn(new Venom(1));
    client.spawn(new Buff());
    net.settle();
    assertThat(classesIn(server)).containsExactly(Venom.class);
  }
}
