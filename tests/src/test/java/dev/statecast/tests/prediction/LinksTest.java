package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.awaitTrue;

import com.google.common.collect.Range;
import dev.statecast.Counters;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
  record Scribble(int serial, String ink) {}

  @Replicated
  static class Scribe {
    @ReplicatedProperty int last;
    @ReplicatedProperty int gaps;

    @Predicted
    void write(Scribble input, Step step) {
      gaps += input.serial() == last + 1 ? 0 : 1;
      last = input.serial();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "tls", "ws", "wss", "quic"})
  void aHeroIsPredictedOverEveryScheme(String scheme) throws Exception {
    String serverOptions = "";
    String clientOptions = "";
    if (!scheme.equals("tcp") && !scheme.equals("ws")) {
      X509Bundle bundle =
          new CertificateBuilder()
              .subject("CN=game")
              .addSanIpAddress("127.0.0.1")
              .setIsCertificateAuthority(true)
              .buildSelfSigned();
      clientOptions = "?trust=" + bundle.toTempCertChainPem().toURI().getRawPath();
      serverOptions =
          clientOptions.replace("trust=", "cert=")
              + "&key="
              + bundle.toTempPrivateKeyPem().toURI().getRawPath();
    }
    long[] nanos = {0};
    WorldOptions options = WorldOptions.defaults().withClock(() -> nanos[0]);
    try (World server = new World(GameSchema.get(), options);
        World client = new World(GameSchema.get(), options)) {
      Jumper hero = new Jumper();
      server.spawn(hero);
      server.onConnection(player -> server.setOwner(hero, player));
      client.connect(server.listen(scheme + "://127.0.0.1:0" + serverOptions) + clientOptions);
      Simulation.of(server, 60);
      Simulation onClient = Simulation.of(client, 60);
      onClient.input(Pad.class, Match.randomPad(1));
      Consumer<BooleanSupplier> tickUntil =
          condition ->
              awaitTrue(
                  "the other end",
                  () -> {
                    client.tick();
                    server.tick();
                    return condition.getAsBoolean();
                  });
      tickUntil.accept(() -> client.all(Jumper.class).stream().anyMatch(onClient::isPredicted));
      Jumper mine = client.all(Jumper.class).get(0);

      // The clock waits for the sockets, so that a slow machine is no silent client.
      while (hero.serials.size() < 100) {
        long received = server.counters().messagesReceived();
        int taken = mine.serials.size();
        nanos[0] += Match.FRAME.toNanos();
        tickUntil.accept(
            () -> mine.serials.size() == taken || server.counters().messagesReceived() > received);
      }

      assertThat(hero.serials).isEqualTo(mine.serials.subList(0, hero.serials.size()));
      assertThat(onClient.corrections()).isEqualTo(0);
    }
  }

  @Test
  void inputsTakeDatagramsWhileTheLinkHasThem() {
    try (Match match = new Match()) {
      match.network.setDatagrams(true);
      Jumper hero = match.own(new Jumper());
      match.pad = Match.randomPad(1);
      match.play(60);
      long queued = Long.MAX_VALUE;
      for (int i = 0; i < 60; i++) {
        match.play(1);
        queued = Math.min(queued, match.client.counters().queuedBytes());
      }
      assertThat(queued).isEqualTo(0);

      match.network.setDatagrams(false);
      match.play(120);

      assertThat(match.client.counters().queuedBytes()).isGreaterThan(0);
      assertThat(hero.serials).isEqualTo(match.copy(hero).serials.subList(0, hero.serials.size()));
      assertThat(hero.serials.size()).isGreaterThan(220);
    }
  }

  @Test
  void inputsThatOutgrowADatagramNowAndThenAreAllRunInOrder() {
    try (Match match =
        new Match(
            Match.lag(150).withJitter(Duration.ofMillis(40)).withLoss(0.05),
            WorldOptions.defaults())) {
      match.network.setDatagrams(true);
      int[] serial = {0};
      match.onClient.input(
          Scribble.class,
          () -> new Scribble(++serial[0], "x".repeat(serial[0] % 40 < 2 ? 700 : 0)));
      Scribe scribe = match.own(new Scribe());

      match.play(2000);

      assertThat(scribe.last).isGreaterThan(1900);
      assertThat(scribe.gaps).isEqualTo(0);
    }
  }

  @Test
  void inputsTakeTheStreamWhereNoDatagramGetsThrough() throws Exception {
    long[] nanos = {0};
    int[] swallowed = {0};
    WorldOptions options = WorldOptions.defaults().withClock(() -> nanos[0]);
    Transport firewalled = swallowingDatagrams(Transport.class, new MemoryTransport(), swallowed);
    try (World server = new World(GameSchema.get(), options);
        World client = new World(GameSchema.get(), options.withTransport(firewalled))) {
      Scribe scribe = new Scribe();
      server.spawn(scribe);
      server.onConnection(player -> server.setOwner(scribe, player));
      client.connect(server.listen("mem://firewall"));
      Simulation.of(server, 60);
      int[] serial = {0};
      Simulation.of(client, 60).input(Scribble.class, () -> new Scribble(++serial[0], ""));

      for (int i = 0; i < 3000; i++) {
        nanos[0] += Match.FRAME.toNanos();
        client.tick();
        server.tick();
      }

      assertThat(swallowed[0]).isGreaterThan(10);
      assertThat(scribe.last).isGreaterThan(2900);
      assertThat(scribe.gaps).isEqualTo(0);
    }
  }

  /** A transport or a link that claims to have datagrams, and counts them instead. */
  private static <T> T swallowingDatagrams(Class<T> type, T real, int[] swallowed) {
    InvocationHandler handler =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "connect" ->
                  swallowingDatagrams(Link.class, (Link) method.invoke(real, arguments), swallowed);
              case "maxDatagramBytes" -> 1200;
              case "sendDatagram" -> swallowed[0]++;
              default -> method.invoke(real, arguments);
            };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Test
  void anUnchangedInputAddsAtMostTwoBytesToAPacketForEachStep() {
    long[] bytesPerPacket = new long[2];
    for (int i = 0; i < 2; i++) {
      // Each packet repeats the steps of a round trip: 30 more in the second game.
      try (Match match = new Match(Match.lag(100 + 500 * i), WorldOptions.defaults())) {
        match.network.setDatagrams(true);
        match.own(new Jumper());
        match.pad = () -> Pad.RIGHT;
        match.play(900);
        Counters counters = match.client.counters();
        long bytes = counters.bytesSent();
        match.play(600);
        bytesPerPacket[i] = (counters.bytesSent() - bytes) / 600;
      }
    }

    assertThat(bytesPerPacket[1] - bytesPerPacket[0]).isIn(Range.closed(1L, 2 * 30L));
  }

  @Test
  void aServerWithNoSimulationIsNamedAndItsValuesStillArrive() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      List<String> warnings = new ArrayList<>();
      network.client(0).onWarning(warnings::add);
      Simulation.of(network.client(0), 60).input(Pad.class, () -> Pad.RIGHT);
      network.settle();
      Jumper hero = new Jumper();
      network.server().spawn(hero);
      network.server().setOwner(hero, network.connectionTo(network.client(0)));

      for (int i = 0; i < 300; i++) {
        hero.jumps++;
        network.advance(Match.FRAME);
        network.tick();
      }

      network.assertConverged();
      assertThat(warnings.toString()).contains("call Simulation.of there too");
    }
  }
}
