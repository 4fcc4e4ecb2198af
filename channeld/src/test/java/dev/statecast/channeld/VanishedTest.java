package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.ModelGateway.WEST;

import dev.statecast.spi.Link;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server has the gateway drop a KCP client that is gone, and no other peer. */
class VanishedTest extends ModelFixture {
  private static final Address OVER_KCP =
      Address.parse(URI.create("channeld://model:1?kcp=true#west"));
  private static final long LONG_ENOUGH =
      VirtualLink.LINGER_MILLIS + Vanished.PATIENCE_MILLIS + 200;

  private Gateway serverSocket;
  private Gateway clientSocket;
  private Link server;
  private Link client;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyOverKcpIsASilentClientDisconnected(boolean kcp) {
    dial(kcp ? OVER_KCP : WEST);
    vanish();
    server.close();
    model.pass(LONG_ENOUGH);
    assertThat(disconnected()).isEqualTo(kcp ? List.of(2) : List.of());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientThatSaysGoodbyeStays(boolean first) {
    dial(OVER_KCP);
    (first ? client : server).close();
    model.pass(LONG_ENOUGH);
    assertThat(disconnected()).isEmpty();
  }

  @Test
  void aClientThatAnswersLateStays() {
    dial(OVER_KCP);
    model.peers.get(1).stalled = true;
    server.close();
    model.pass(5 * VirtualLink.LINGER_MILLIS);
    model.peers.get(1).stalled = false;
    model.pass(LONG_ENOUGH);
    assertThat(client.closeReason()).isEqualTo("closed by the peer");
    assertThat(disconnected()).isEmpty();
  }

  @Test
  void noIdIsDisconnectedAtAGatewayThatMayHaveStartedAgain() {
    dial(OVER_KCP);
    vanish();
    server.close();
    model.pass(2 * VirtualLink.LINGER_MILLIS);
    serverSocket.lost("the gateway closed the connection");
    model.pass(LONG_ENOUGH);
    assertThat(disconnected()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aServerThatLeavesDisconnectsAVanishedClientFirst(boolean timedOut) {
    dial(OVER_KCP);
    vanish();
    if (timedOut) {
      server.close();
      model.pass(2 * VirtualLink.LINGER_MILLIS);
    }
    serverSocket.leave();
    model.pass(2 * VirtualLink.LINGER_MILLIS);
    assertThat(serverSocket.isDone()).isTrue();
    assertThat(disconnected()).containsExactly(2);
  }

  @Test
  void aServerThatLeavesSparesAClientWithOtherLinks() {
    dial(OVER_KCP);
    model.connect().listen(WEST.named("east"), LIMIT);
    model.settle();
    clientSocket.dial(OVER_KCP.named("east"), LIMIT);
    model.pass(200);
    vanish();
    serverSocket.leave();
    model.pass(LONG_ENOUGH);
    assertThat(disconnected()).isEmpty();
  }

  @Test
  void aServerThatLeavesSparesAClientThatIsOnlyBehind() {
    dial(OVER_KCP);
    model.peers.get(1).stalled = true;
    serverSocket.leave();
    model.pass(VirtualLink.LINGER_MILLIS / 2);
    client.send(new byte[1], 0, 1);
    model.pass(LONG_ENOUGH);
    assertThat(disconnected()).isEmpty();
  }

  private void dial(Address address) {
    model.drops = pack -> pack.type() == Pack.DISCONNECT;
    serverSocket = model.connect();
    Host host = serverSocket.listen(WEST, LIMIT);
    model.settle();
    clientSocket = model.connect();
    client = clientSocket.dial(address, LIMIT);
    model.settle();
    server = host.poll();
  }

  private void vanish() {
    model.peers.get(1).stalled = true;
    model.drops = model.drops.or(pack -> pack.type() == Pack.UP);
  }

  private List<Integer> disconnected() {
    return model.sent.stream()
        .filter(pack -> pack.type() == Pack.DISCONNECT)
        .map(pack -> pack.fields().number(1))
        .toList();
  }
}
