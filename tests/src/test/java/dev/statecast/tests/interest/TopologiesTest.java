package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TopologiesTest extends TwoClients {
  @Test
  void aDedicatedServerHearsNoStateFromItsClients() {
    List<byte[]> upstream = network.record(server);
    InterestUnit unit = spawn("unit");
    frame();
    on(a, unit).health = 99;
    unit.health = 1;
    network.settle();

    assertThat(on(b, unit).health).isEqualTo(1);
    assertThat(upstream).isEmpty();
  }

  @Test
  void aHostPlaysThroughAWorldOfItsOwn() {
    try (World local = new World(GameSchema.get())) {
      local.connect(server.listen("mem://topologies-host"));
      InterestUnit hero = spawn("hero");
      hero.secret = "gold";
      server.onConnection(connection -> server.setOwner(hero, connection));
      network.settle();
      local.tick();

      assertThat(on(local, hero).secret).isEqualTo("gold");
      assertThat(on(a, hero).secret).isNull();
    }
  }

  @Test
  void threePeersInAMeshHaveNoEchoAndNoDuplicate() {
    List<World> peers = new ArrayList<>();
    List<List<byte[]>> bytes = new ArrayList<>();
    for (int id = 11; id <= 13; id++) {
      World peer =
          network.addWorld(
              "peer " + id, GameSchema.get(), WorldOptions.defaults().withConnectionId(id));
      peer.accept(InterestUnit.class);
      peer.spawn(InterestUnit.named("<" + id + ">"));
      peers.forEach(earlier -> network.link(peer, earlier));
      peers.add(peer);
      bytes.add(network.record(peer));
    }
    network.settle();

    for (int i = 0; i < 3; i++) {
      World peer = peers.get(i);
      assertThat(names(peer)).containsExactly("<11>", "<12>", "<13>");
      assertThat(peer.all(InterestUnit.class).stream().filter(peer::isMine).count()).isEqualTo(1);
      assertThat(Pattern.compile("<1\\d>").matcher(text(bytes.get(i))).results().count())
          .isEqualTo(2);
    }
    network.assertConverged();

    peers.get(0).close();
    network.settle();
    assertThat(names(peers.get(1))).containsExactly("<12>", "<13>");
  }

  @Test
  void aServerPassesAClientsAvatarOnAndNotBack() {
    server.accept(InterestUnit.class);
    server.onSpawn(
        InterestUnit.class,
        unit -> {
          if (server.parent(unit) == null) {
            server.global().add(unit);
          }
        });
    List<byte[]> bytesToServer = network.record(server);
    List<String> onB = lifecycle(b);
    network.settle();
    List<byte[]> bytesToA = network.record(a);
    InterestUnit avatar = InterestUnit.named("avatar");
    avatar.secret = "password";
    int id = a.spawn(avatar);
    network.settle();

    avatar.health = 8;
    avatar.weapon = InterestUnit.named("sword");
    network.settle();
    network.assertConverged();
    assertThat(b.find(id, InterestUnit.class).health).isEqualTo(8);
    assertThat(b.find(id, InterestUnit.class).weapon.name).isEqualTo("sword");
    assertThat(bytesToA).isEmpty();
    assertThat(text(bytesToServer)).doesNotContain("password");

    a.close();
    network.settle();
    assertThat(onB)
        .containsExactly("avatar came", "sword came", "avatar DESTROYED", "sword DESTROYED");
  }

  @Test
  void aWorldInTheMiddlePassesOnOnlyWhatItIsToldTo() {
    World spectator =
        network.addWorld(
            "spectator", GameSchema.get(), WorldOptions.defaults().withConnectionId(40));
    network.link(spectator, a);
    InterestUnit hero = spawn("hero");
    hero.secret = "gold";
    hero.bag.add(InterestUnit.named("key"));
    hero.weapon = InterestUnit.named("sword");
    server.setOwner(hero, toA);
    network.settle();
    assertThat(names(spectator)).isEmpty();

    a.global().add(on(a, hero));
    hero.health = 2;
    network.settle();

    assertThat(names(spectator)).containsExactly("hero", "sword");
    assertThat(on(spectator, hero).health).isEqualTo(2);
    assertThat(on(spectator, hero).secret).isNull();
  }
}
