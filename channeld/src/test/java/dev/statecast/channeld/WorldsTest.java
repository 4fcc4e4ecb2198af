package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.channeld.Scene.Member;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@RealGateway.Needed
class WorldsTest {
  private static final int MOTTO = 4_000;

  private final Scene scene = new Scene();
  private final String name = RealGateway.freeName();
  private final Hero hero = new Hero();

  @AfterEach
  void close() throws IOException {
    scene.close();
  }

  @Test
  void aSharedFrameLeavesTheServerOnceForEachEncoding() throws IOException {
    Member server = scene.server(name);
    server.world().spawn(hero);
    List<Member> clients = scene.clients(server, name, 4);
    for (int i = 0; i < 4; i++) {
      clients.add(scene.client(name, "plain", WorldOptions.defaults().withPackedEncoding(false)));
    }
    change(server, clients, 10, MOTTO);
    int before = server.sent();
    change(server, clients, 50, MOTTO);
    assertThat(server.sent() - before).isLessThan(2 * 50 * MOTTO * 5 / 4);
    assertThat(server.sent() - before).isGreaterThan(50 * MOTTO);
  }

  @Test
  void privateValuesAndSnapshotsReachOnePeerAlone() throws IOException {
    Member server = scene.server(name);
    int id = server.world().spawn(hero);
    Hero statue = new Hero();
    statue.motto = scene.noise(100_000);
    server.world().spawn(statue);
    List<Member> clients = scene.clients(server, name, 3);
    server.world().setOwner(hero, Scene.connection(server, 0));
    change(server, clients, 10, 100);
    int ownerBefore = clients.get(0).received();
    int otherBefore = clients.get(1).received();

    hero.secret = scene.noise(50_000);
    Member late = scene.client(name, "late");
    change(server, List.of(late, clients.get(0), clients.get(1)), 10, 100);

    assertThat(clients.get(0).world().find(id, Hero.class).secret).isEqualTo(hero.secret);
    assertThat(clients.get(0).received() - ownerBefore).isGreaterThan(40_000);
    assertThat(clients.get(1).received() - otherBefore).isLessThan(10_000);
    assertThat(late.world().all(Hero.class)).hasSize(2);
  }

  @Test
  void aPeerThatLeavesAChannelGetsNoMoreOfItsBytes() throws IOException {
    Member server = scene.server(name);
    Channel team = server.world().channel("team");
    server.world().spawn(hero, team);
    List<Member> clients = scene.clients(server, name, 3);
    server.world().connections().forEach(team::subscribe);
    change(server, clients, 10, 100);
    team.unsubscribe(Scene.connection(server, 2));
    int before = clients.get(2).received();
    change(server, clients.subList(0, 2), 10, 20_000);
    assertThat(clients.get(2).received() - before).isLessThan(5_000);
    assertThat(clients.get(2).world().all(Hero.class)).isEmpty();
  }

  @Test
  void aRefusedLoginIsSentNoState() throws IOException {
    Member server = scene.server(name);
    server.world().spawn(hero);
    List<Member> clients = scene.clients(server, name, 2);
    Member refused = scene.client(name, "wrong");
    List<String> reasons = closeReasons(refused);
    while (reasons.isEmpty()) {
      change(server, clients, 1, MOTTO);
    }
    assertThat(reasons.get(0)).contains("the login was refused: wrong");
    assertThat(refused.received()).isLessThan(MOTTO / 2);
  }

  @Test
  void framesStayWholeAndInOrderAcrossChannels() throws IOException {
    Member server = scene.server(name);
    List<Member> clients = scene.clients(server, name, 5);
    List<Hero> heroes = new ArrayList<>();
    List<Channel> zones = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      zones.add(server.world().channel("zone" + i));
      heroes.add(new Hero());
      server.world().spawn(heroes.get(i), zones.get(i));
    }
    int[] newest = new int[clients.size()];
    for (int i = 0; i < clients.size(); i++) {
      int index = i;
      World world = clients.get(i).world();
      Consumer<Hero> noteStep =
          replica -> {
            assertThat(replica.step).isAtLeast(newest[index]);
            newest[index] = replica.step;
          };
      world.onSpawn(Hero.class, noteStep);
      world.onUpdate(Hero.class, noteStep);
    }
    Random random = new Random(8);
    scene.until(
        "2,000 steps",
        () -> {
          for (int i = 0; i < newest.length; i++) {
            for (Hero replica : clients.get(i).world().all(Hero.class)) {
              assertThat(replica.step).isEqualTo(newest[i]);
            }
          }
          Connection peer = Scene.connection(server, random.nextInt(clients.size()));
          switch (random.nextInt(20)) {
            case 0 -> zones.get(random.nextInt(3)).subscribe(peer);
            case 1 -> zones.get(random.nextInt(3)).unsubscribe(peer);
            default -> {}
          }
          heroes.forEach(each -> each.step++);
          heroes.get(random.nextInt(3)).motto = scene.noise(random.nextInt(200) == 0 ? 40_000 : 40);
          return heroes.get(0).step == 2_000;
        });
    zones.forEach(zone -> server.world().connections().forEach(zone::subscribe));
    heroes.forEach(each -> scene.untilAllSee(clients, server, each));
  }

  @Test
  void aClientMayComeBeforeItsServer() throws IOException {
    Member client = scene.client(name, "early");
    scene.until("lists without the server", () -> client.received() > 0 && client.sent() > 150);
    Member server = scene.server(name);
    server.world().spawn(hero);
    change(server, List.of(client), 1, 100);
  }

  @Test
  void oneConnectionCarriesTheLinksToEveryServer() throws IOException {
    String other = RealGateway.freeName();
    Member west = scene.server(name, WorldOptions.defaults().withConnectionId(1));
    Member east = scene.server(other, WorldOptions.defaults().withConnectionId(4_000));
    west.world().spawn(hero);
    Hero second = new Hero();
    east.world().spawn(second);
    Member client = scene.client(name, "both");
    client.world().connect(client.at(other));
    east.world().connect(east.at(name));
    change(west, List.of(client, east), 20, MOTTO);
    scene.untilAllSee(List.of(client), east, second);
    assertThat(client.tap().connections()).isEqualTo(1);
    assertThat(east.tap().connections()).isEqualTo(1);
  }

  @Test
  void clientsHearOfADeadServerWhichThenComesBack() throws IOException {
    Member server = scene.server(name);
    server.world().spawn(hero);
    List<Member> clients = scene.clients(server, name, 2);
    change(server, clients, 10, 100);
    List<String> reasons = closeReasons(clients.get(0));
    server.tap().cut();
    scene.until("the news", () -> !reasons.isEmpty() && server.world().connections().isEmpty());
    assertThat(reasons).containsExactly("the server has left the gateway");
    change(server, scene.clients(server, name, 2), 10, 100);
  }

  @Test
  void aServerHearsOfAClientThatDiesOrCloses() throws IOException {
    Member server = scene.server(name);
    List<Member> clients = scene.clients(server, name, 2);
    List<String> reasons = closeReasons(server);
    clients.get(0).tap().cut();
    scene.until("the death", () -> reasons.size() == 1);
    scene.close(clients.get(1));
    scene.until("the goodbye", () -> reasons.size() == 2);
    assertThat(reasons.get(0)).isEqualTo("the peer has left the gateway");
    assertThat(reasons.get(1)).contains("the world was closed");
  }

  @Test
  void aConnectionResumesThroughTheGateway() throws IOException {
    Member server =
        scene.server(name, WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(20)));
    server.world().spawn(hero);
    List<Member> clients = scene.clients(server, name, 3);
    List<String> reasons = closeReasons(clients.get(0));
    change(server, clients, 10, 100);
    clients.get(0).tap().cut();
    change(server, clients, 10, 100);
    server.tap().cut();
    change(server, clients, 10, 100);
    assertThat(reasons).isEmpty();
  }

  @Test
  void aFrozenClientHoldsUpNobodyAndCatchesUp() throws IOException {
    Member server = scene.server(name);
    server.world().spawn(hero);
    List<Member> clients = scene.clients(server, name, 3);
    change(server, clients, 10, 100);
    Member frozen = clients.get(0);
    frozen.tap().freeze();
    // Several times what the gateway's queue and the sockets hold. KCP holds less, and is so slow
    // that the frozen client would time out.
    change(server, clients.subList(1, 3), RealGateway.speaksKcp() ? 100 : 300, 60_000);
    frozen.tap().thaw();
    change(server, clients, 1, 100);
    assertThat(frozen.received()).isLessThan(1 << 20);
  }

  private void change(Member server, List<Member> watchers, int times, int bytes) {
    for (int i = 0; i < times; i++) {
      hero.step++;
      hero.motto = scene.noise(bytes);
      scene.untilAllSee(watchers, server, hero);
    }
  }

  private static List<String> closeReasons(Member member) {
    List<String> reasons = new ArrayList<>();
    member.world().onDisconnection(connection -> reasons.add(connection.closeReason()));
    return reasons;
  }
}
