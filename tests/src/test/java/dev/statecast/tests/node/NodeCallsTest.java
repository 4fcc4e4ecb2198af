package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Events and RPCs between a Java server and a Node client, and across a link that fails. */
class NodeCallsTest {
  @AutoClose private final NodeGame game = new NodeGame();
  private final World server = game.server();
  private final Falcon falcon = new Falcon();
  private SteppedClient client;
  private Connection atServer;

  @BeforeEach
  void join() {
    server.spawn(falcon);
    client = game.join();
    atServer = game.connectionTo(client);
    server.setOwner(falcon, atServer);
    game.play(client, "falcon = world.all(Falcon)[0]");
  }

  @Test
  void anEventComesAfterTheStateOfItsTickAndGoesBack() {
    List<Falcon.Screech> heard = new ArrayList<>();
    server.on(Falcon.Screech.class, (from, screech) -> heard.add(screech));
    client.run(
        """
        world.on(Screech, (from, { number, about }) => {
          note(from === connection, about.name);
          world.sendToServer(new Screech({ number: number + 1, about }));
        });
        """);
    Falcon chick = new Falcon();
    chick.name = "Pip";
    server.spawn(chick);
    server.sendToAll(new Falcon.Screech(1, chick));
    game.settle();

    assertThat(client.notes()).containsExactly("true Pip");
    assertThat(heard).containsExactly(new Falcon.Screech(2, chick));
  }

  @Test
  void aCallOnTheServerGivesAnExactLongOrFails() {
    List<String> errors = new ArrayList<>();
    server.onError((peer, error) -> errors.add(error.getMessage()));
    server.onWarning(warning -> {});
    assertThat(game.play(client, "outcome(FalconRpc.divide(world, falcon, 2n ** 63n - 1n, -1n))"))
        .containsExactly(-Long.MAX_VALUE + "n");

    server.setOwner(falcon, null);
    assertThat(game.play(client, "outcome(FalconRpc.divide(world, falcon, 1n, 1n))").toString())
        .contains("Falcon.divide failed: the actor has changed hands");

    server.setOwner(falcon, atServer);
    assertThat(game.play(client, "outcome(FalconRpc.divide(world, falcon, 1n, 0n))").toString())
        .contains("Falcon.divide failed: the connection closed: the server's code failed");
    assertThat(errors).hasSize(1);
  }

  @Test
  void aCallOnTheClientGivesItsResultOrFails() {
    assertThat(ask("who?")).isEqualTo("Falcon.ask failed: the client has no handler for it");
    client.run("FalconRpc.onAsk(world, (actor, text) => `${actor === falcon} ${text.length}`)");
    assertThat(ask("who?")).isEqualTo("true 4");
    client.run("noteErrors()");
    assertThat(ask(null)).isEqualTo("Falcon.ask failed: the method threw an exception");
    assertThat(client.notes().toString()).contains("a handler of Falcon.ask failed");
  }

  @Test
  void anActorThatIsHandedOverComesBackAndLosesNoCall() {
    List<Falcon> returned = new ArrayList<>();
    server.onHandOver(Falcon.class, returned::add);
    client.run("world.onDespawn(Falcon, () => note('gone')); FalconRpc.count(world, falcon, 1)");
    client.tick();
    server.handOver(falcon, atServer);
    FalconRpc.count(server, falcon, 2);
    CompletableFuture<Long> quotient = FalconRpc.divide(server, falcon, 6, 3);
    game.tick();
    assertThat(game.play(client, "FalconRpc.count(world, falcon, 3)")).isEmpty();

    assertThat(returned).containsExactly(falcon);
    assertThat(falcon.counted).containsExactly(1, 2, 3);
    assertThat(quotient.getNow(null)).isEqualTo(2);
    falcon.height = 8;
    game.settle();
    assertThat(client.eval("[falcon.height, world.isOwned(falcon)]")).isEqualTo("[ 8, true ]");
  }

  @Test
  void eachReliableCallRunsOnceAcrossCutLinks() {
    client.run(
        """
        FalconRpc.onDive(world, (actor, number) => note(number));
        world.onDisconnection((closed) => note(closed.closeReason()));
        """);
    int suspended = 0;
    for (int number = 0; number < 200; number++) {
      FalconRpc.dive(server, falcon, number);
      client.run("FalconRpc.count(world, falcon, " + number + ")");
      falcon.height = number;
      // One cut loses frames of the server's, and the other those of the client.
      if (number % 23 == 5) {
        server.tick();
        client.cut();
      } else if (number % 31 == 9) {
        client.cut();
      }
      game.tick();
      suspended += client.eval("connection.isSuspended()").equals("true") ? 1 : 0;
    }
    game.tickUntil("the last call", () -> falcon.counted.contains(199));
    game.settle();

    assertThat(suspended).isAtLeast(10);
    assertThat(falcon.counted).isEqualTo(numbersBelow(200));
    assertThat(client.notes().toString()).isEqualTo(numbersBelow(200).toString());
    assertThat(client.eval("falcon.height")).isEqualTo("199");
  }

  @Test
  void aClientJoinsAnewAfterTheServerHasRestarted() {
    client.run(
        """
        world.onDisconnection((closed) => note("closed", closed.successor().state()));
        world.onDespawn(Falcon, (actor, why) => note(why));
        world.onSpawn(Falcon, (actor) => note(actor.name));
        FalconRpc.divide(world, falcon, 1n, 1n).catch(() => note("failed"));
        """);
    game.restartServer();
    Falcon next = new Falcon();
    next.name = "Phoenix";
    game.server().spawn(next);
    game.tickUntil("it has joined", () -> !game.server().connections().isEmpty());
    game.settle();

    assertThat(client.notes())
        .containsExactly("closed CONNECTING", "DISCONNECTED", "failed", "Phoenix")
        .inOrder();
  }

  @Test
  void aBurstOfCallsIsPacedForTheServersLimits() {
    client.run("for (let i = 0; i < 50000; i++) FalconRpc.count(world, falcon, i)");
    game.tickUntil(
        "the end", () -> falcon.counted.size() >= 50_000 || atServer.closeReason() != null);

    assertThat(atServer.closeReason()).isNull();
    assertThat(falcon.counted.equals(numbersBelow(50_000))).isTrue();
  }

  @Test
  void heartbeatsKeepAQuietConnectionOpenAndTellTheServersTime() {
    double start = server.timeMillis();
    game.tickUntil("every timeout is past", () -> server.timeMillis() > start + 35_000);

    assertThat(atServer.isSuspended()).isFalse();
    assertThat(client.eval("[connection.state(), connection.isSuspended()]"))
        .isEqualTo("[ 'OPEN', false ]");
    assertThat(Double.parseDouble(client.eval("connection.remoteTimeMillis()")))
        .isWithin(20)
        .of(server.timeMillis());
    assertThat(atServer.rttMillis()).isWithin(1).of(20);
  }

  private String ask(String question) {
    CompletableFuture<String> answer = FalconRpc.ask(server, falcon, question);
    game.settle();
    return answer.exceptionally(Throwable::getMessage).getNow("no answer");
  }

  private static List<Integer> numbersBelow(int end) {
    return IntStream.range(0, end).boxed().toList();
  }
}
