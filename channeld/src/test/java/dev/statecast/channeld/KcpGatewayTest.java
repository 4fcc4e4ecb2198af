package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.KcpRecording.NOTE_BYTES;
import static dev.statecast.channeld.RawPeer.payload;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statecast.Limits;
import dev.statecast.WorldOptions;
import dev.statecast.channeld.Scene.Member;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What only a KCP client meets at the real gateway. */
@RealGateway.Needed
class KcpGatewayTest {
  private final Scene scene = new Scene();
  private final String name = RealGateway.freeName();
  private final Hero hero = new Hero();

  @BeforeEach
  void needKcp() {
    assumeTrue(RealGateway.speaksKcp(), "the clients' port is not KCP");
  }

  @AfterEach
  void close() throws IOException {
    scene.close();
  }

  /** With {@code -Dgolden.update=true} it records the datagrams for {@link KcpReplayTest}. */
  @Test
  void aClientLogsInTalksAndHearsThatItWasKicked() throws IOException {
    KcpRecording recording = new KcpRecording();
    try (RawPeer server = new RawPeer(RawPeer.connect(RealGateway.forServers()));
        RawPeer client = new RawPeer(new KcpLine(RealGateway.forClients(), recording.pipeline()))) {
      int channel = server.createChannel(name);
      client.send(Pack.up(channel, client.id, payload(randomBytes(NOTE_BYTES))));
      byte[] note = new Fields(server.expect(Pack.UP).fields().bytes(2)).bytes(2);
      assertThat(note).isEqualTo(randomBytes(NOTE_BYTES));
      server.send(Pack.down(channel, client.id, payload(note)));
      assertThat(client.expect(Pack.DOWN).fields().bytes(2)).isEqualTo(note);

      server.send(Pack.disconnect(client.id));
      assertThat(assertThrows(IOException.class, client::next))
          .hasMessageThat()
          .isEqualTo("the gateway closed the connection");
    }
    if (Boolean.getBoolean("golden.update")) {
      recording.save();
    }
  }

  @Test
  void aGoodbyeEndsTheSessionInTheGateway() throws IOException {
    try (RawPeer server = new RawPeer(RawPeer.connect(RealGateway.forServers()))) {
      int id;
      try (RawPeer client = new RawPeer(RawPeer.connect(RealGateway.forClients()))) {
        server.subscribe(server.createChannel(name), client);
        id = client.id;
      }
      assertThat(server.expect(Pack.UNSUBSCRIBE).fields().number(1)).isEqualTo(id);
    }
  }

  @Test
  void clientsFollowThroughLoss() throws IOException {
    Member server = scene.server(name);
    server.world().spawn(hero);
    List<Member> clients = scene.clients(server, name, 3);
    clients.forEach(client -> ((UdpTap) client.tap()).loss = 0.1);
    for (int i = 0; i < 40; i++) {
      step(server, clients, i % 10 == 0 ? 20_000 : 100);
    }
  }

  @Test
  void aVanishedClientHoldsUpNobodyAndIsDisconnected() throws Exception {
    Limits limits = Limits.defaults().withTimeout(Duration.ofSeconds(10));
    Member server = scene.server(name, WorldOptions.defaults().withLimits(limits));
    server.world().spawn(hero);
    List<Member> clients = scene.clients(server, name, 3);
    List<Member> others = clients.subList(1, 3);
    step(server, clients, 100);
    List<String> reasons = new ArrayList<>();
    server.world().onDisconnection(connection -> reasons.add(connection.closeReason()));

    try (RawPeer witness = new RawPeer(RawPeer.connect(RealGateway.forServers()))) {
      int peer = watchFirstClient(server, witness);
      ((UdpTap) clients.get(0).tap()).loss = 1;
      // Several times what the gateway's queue holds.
      while (reasons.isEmpty() || hero.step < 300) {
        step(server, others, 100);
      }
      FutureTask<Pack> left = new FutureTask<>(() -> witness.expect(Pack.UNSUBSCRIBE));
      Tap.start(left::run);
      scene.until("the gateway to drop it", left::isDone);
      assertThat(left.get().fields().number(1)).isEqualTo(peer);
    }
    assertThat(reasons).hasSize(1);
    step(server, List.of(others.get(0), scene.client(name, "late")), 100);
  }

  @Test
  void aServerThatClosesLeavesNoVanishedClientBehind() throws IOException {
    Member server = scene.server(name);
    Member client = scene.clients(server, name, 1).get(0);
    try (RawPeer witness = new RawPeer(RawPeer.connect(RealGateway.forServers()))) {
      int peer = watchFirstClient(server, witness);
      ((UdpTap) client.tap()).loss = 1;
      scene.close(server);
      assertThat(witness.expect(Pack.UNSUBSCRIBE).fields().number(1)).isEqualTo(peer);
    }
  }

  /** Returns the client's id. The witness will hear when the gateway drops it. */
  private static int watchFirstClient(Member server, RawPeer witness) throws IOException {
    String address = Scene.connection(server, 0).remoteAddress();
    int peer = Integer.parseInt(address.substring(address.lastIndexOf(' ') + 1));
    witness.send(Pack.subscribe(witness.createChannel("witness"), peer));
    witness.expect(Pack.SUBSCRIBE);
    return peer;
  }

  private void step(Member server, List<Member> watchers, int bytes) {
    hero.step++;
    hero.motto = scene.noise(bytes);
    scene.untilAllSee(watchers, server, hero);
  }
}
