package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the default settings, calls arrive once and in order whichever link is cut. */
class CutLinksTest extends OnThreeServers {
  private final World client = three.addClient(2, 80);
  private final Connection connection = client.connections().get(0);
  private final Rover rover = three.spawn(1, -5, 50);
  private final int id = west.netId(rover);

  @BeforeEach
  void giveTheClientItsRover() {
    west.setOwner(rover, network.connection(west, client));
    network.settle();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4000})
  void aClientsLinkLosesNothingInEitherDirection(int outageMillis) {
    List<String> heard = new ArrayList<>();
    client.on(Rover.Radio.class, (from, radio) -> heard.add(radio.text()));
    network.stall(client);
    network.stall(west);
    order(1);
    CompletableFuture<Integer> steps = RoverRpc.askSteps(client, replica());
    rover.steps = 7;
    RoverRpc.report(west, rover, 1);
    west.send(network.connection(west, client), new Rover.Radio("before"));
    three.run(20);

    three.part(west, client, outageMillis);
    network.resume(client);
    network.resume(west);
    order(2);
    RoverRpc.report(west, rover, 2);
    three.run(outageMillis + 600);

    assertThat(rover.orders).containsExactly(1, 2).inOrder();
    assertThat(replica().reports).containsExactly(1, 2).inOrder();
    assertThat(heard).containsExactly("before");
    assertThat(steps.getNow(0)).isEqualTo(7);
    assertThat(client.connections()).containsExactly(connection);
  }

  @Test
  void aLinkBetweenServersLosesNoneOfTheirOwnCalls() {
    network.stall(west);
    RoverRpc.order(east, east.find(id, Rover.class), 1);
    three.run(20);

    network.cut(west, east);
    network.resume(west);
    three.run(600);
    RoverRpc.order(east, east.find(id, Rover.class), 2);
    three.run(20);

    assertThat(rover.orders).containsExactly(1, 2).inOrder();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4000, 20_000})
  void aForwardedCallOutlastsTheLinkBetweenTheServers(int outageMillis) {
    leaveAnOrderBetweenTheServers();

    three.part(west, east, outageMillis);
    network.resume(east);
    order(2);
    three.run(outageMillis + 600);

    assertThat(arrived().orders).containsExactly(1, 2).inOrder();
  }

  @Test
  void callsWaitWithAnActorThatIsHalfWayForAsLongAsItsServersAreApart() {
    stopHalfWay();
    three.part(west, east, 50_000);
    network.resume(east);

    for (int second = 1; second <= 52; second++) {
      order(second);
      three.run(1000);
    }

    assertThat(arrived().orders).isEqualTo(upTo(52));
  }

  @Test
  void aCallThatFailsMeanwhileDoesNotRunOrHoldUpTheNext() {
    stopHalfWay();
    three.part(west, east, 7000);
    network.resume(east);
    CompletableFuture<Integer> sent = RoverRpc.askSteps(client, replica());
    three.run(ThreeServers.PAST_GRACE);
    CompletableFuture<Integer> refused = RoverRpc.askSteps(client, replica());
    three.run(20);
    assertThat(failureOf(sent)).contains("the connection closed");
    assertThat(failureOf(refused)).contains("the actor's server cannot take it now");

    three.run(2500);
    order(1);
    three.run(20);

    assertThat(arrived().orders).containsExactly(1);
    assertThat(arrived().timesAsked).isEqualTo(0);
  }

  @Test
  void callsFollowAnActorThatIsTakenBackFromADeadServer() {
    stopHalfWay();
    order(1);
    three.run(20);
    three.kill(3);
    three.run(6000);

    World next = three.replace(3);
    three.run(2000);

    assertThat(next.find(id, Rover.class).orders).containsExactly(1);
  }

  @Test
  void aFloodOfForwardedCallsCostsNobodyElseACall() {
    World loud = three.addClient(1, 80);
    stopHalfWay();
    three.part(west, east, 20_000);
    network.resume(east);
    three.run(ThreeServers.PAST_GRACE);

    order(1);
    for (int length = 1 << 19; length > 0; length /= 2) {
      for (int i = 0; i < 10; i++) {
        RoverRpc.rename(loud, loud.find(id, Rover.class), "x".repeat(length));
        three.run(20);
      }
    }
    IntStream.rangeClosed(2, 10).forEach(this::order);
    three.run(2000);
    loud.close();
    three.run(10_000);

    assertThat(arrived().orders).isEqualTo(upTo(10));
  }

  @Test
  void callsKeepTheirOrderAroundALinkThatFallsSilent() {
    network.cutSilently(west, client);
    order(1);
    RoverRpc.report(west, rover, 1);
    ThreeServers.walk(west, rover, 5, 50);
    three.run(200);
    RoverRpc.report(east, arrived(), 2);

    // Sixty a second, until the silence has been noticed.
    IntStream.rangeClosed(2, 1800).forEach(this::order);
    three.run(31_000);

    assertThat(arrived().orders).isEqualTo(upTo(1800));
    assertThat(replica().reports).containsExactly(1, 2).inOrder();
  }

  @Test
  void aCallThatDiesWithAServerHoldsUpTheNextOnlyForTheGrace() {
    three.holdBack(1, client);
    Connection late = three.holdBack(3, client);
    ThreeServers.walk(west, rover, 5, 50);
    three.run(200);
    network.stall(west);
    order(1);
    late.setBudget(0);
    three.run(100);
    order(2);

    three.kill(1);
    three.run(ThreeServers.PAST_GRACE);

    assertThat(arrived().orders).containsExactly(2);
  }

  @Test
  void aResultThatADeadServerOwesFailsWithTheReason() {
    CompletableFuture<Integer> steps = RoverRpc.askSteps(client, replica());

    three.kill(1);
    three.run(ThreeServers.PAST_GRACE);

    assertThat(failureOf(steps)).contains("the connection did not resume within 5000 ms");
  }

  @Test
  void aReplacementDoesNotWaitForTheGrace() {
    CompletableFuture<Integer> steps = RoverRpc.askSteps(client, replica());
    three.kill(1);

    World next = three.replace(1);
    three.run(1000);

    assertThat(failureOf(steps)).contains("the server no longer has it");
    assertThat(three.cluster(1).servers()).hasSize(2);
    assertThat(next.connections()).hasSize(1);
  }

  @Test
  void anActorDoesNotCrossToWhereItsOwnersLinkIsDown() {
    three.part(east, client, 7000);
    three.run(20);

    ThreeServers.walk(west, rover, 5, 50);
    three.run(6000);
    assertThat(three.authoritiesOf(id)).containsExactly(1);

    three.run(3000);
    assertThat(three.authoritiesOf(id)).containsExactly(3);
    assertThat(client.connections()).containsExactly(connection);
  }

  @Test
  void aClientThatIsCutOffForLongerClosesAndDoesNotJoinAnew() {
    network.cut(client);
    network.failDialling(client, Duration.ofSeconds(6));

    three.run(10_000);

    assertThat(connection.state()).isEqualTo(Connection.State.CLOSED);
    assertThat(connection.successor()).isNull();
    three.servers().forEach(server -> assertThat(server.connections()).isEmpty());
  }

  @Test
  void aClientWithItsOwnIdGetsInAgainOnceItsOldConnectionHasEnded() {
    WorldOptions ownId = WorldOptions.defaults().withConnectionId(300);
    World player = network.addWorld("player", GameSchema.get(), ownId);
    Connection first = player.connect(three.addresses().get(1));
    network.settle();
    network.cut(player);
    first.close("unheard");
    three.run(100);

    Connection second = player.connect(three.addresses().get(1));
    three.run(ThreeServers.PAST_GRACE);

    assertThat(second.state()).isEqualTo(Connection.State.OPEN);
    three.servers().forEach(server -> assertThat(server.connections()).hasSize(2));
  }

  @Test
  void aGameMayTurnTheGraceOff() {
    try (var strict = new ThreeServers(WorldOptions.defaults().withResumeGrace(Duration.ZERO))) {
      World player = strict.addClient(1, 0);

      strict.network.cut(player);
      strict.run(20);

      assertThat(player.connections()).isEmpty();
    }
  }

  /** The rover is in the east, and an order that went by the west is unread in their link. */
  private void leaveAnOrderBetweenTheServers() {
    network.stall(client);
    ThreeServers.walk(west, rover, 5, 50);
    three.run(200);
    network.stall(east);
    order(1);
    three.run(20);
    network.resume(client);
    three.run(20);
  }

  /** The west has sent the rover, and the east has not read it. */
  private void stopHalfWay() {
    ThreeServers.walk(west, rover, 5, 50);
    network.tick();
    network.stall(east);
    three.run(100);
    assertThat(three.authoritiesOf(id)).isEmpty();
  }

  private void order(int number) {
    RoverRpc.order(client, replica(), number);
  }

  private Rover replica() {
    return client.find(id, Rover.class);
  }

  private Rover arrived() {
    assertThat(three.authoritiesOf(id)).containsExactly(3);
    return east.find(id, Rover.class);
  }

  private static List<Integer> upTo(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }

  private static String failureOf(CompletableFuture<Integer> result) {
    return assertThrows(CompletionException.class, () -> result.getNow(0)).getCause().getMessage();
  }
}
