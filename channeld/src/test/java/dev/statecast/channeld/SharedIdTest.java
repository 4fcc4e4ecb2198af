package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.ModelGateway.WEST;
import static dev.statecast.testkit.internal.Links.receiveText;
import static dev.statecast.testkit.internal.Links.send;

import dev.statecast.spi.Link;
import org.junit.jupiter.api.Test;

/** A server and a client that connect at the same moment can get one id from the gateway. */
class SharedIdTest {
  private static final int LIMIT = 1 << 20;
  private static final Address EAST = WEST.named("east");

  private final ModelGateway model = new ModelGateway(0);

  @Test
  void aClientReachesTheServerWhoseIdItWasGiven() {
    Host west = model.connect().listen(WEST, LIMIT);
    model.nextIdIsOf = model.peers.get(0);
    assertReaches(model.connect().dial(WEST, LIMIT), west);
    assertThat(west.gateway.id()).isEqualTo(1);
  }

  @Test
  void aNoteThatComesBackOnAReusedChannelCostsNoLink() {
    Host west = model.connect().listen(WEST, LIMIT);
    Link playing = model.connect().dial(WEST, LIMIT);
    assertReaches(playing, west);
    west.gateway.send(Pack.up(west.channel(), west.gateway.id(), Note.write(Note.OPEN, 1, 0)));
    model.settle();
    assertThat(west.links()).hasSize(1);
  }

  @Test
  void aClientWhoseIdWentToAServerReachesAnother() {
    Host east = model.connect().listen(EAST, LIMIT);
    Link client = model.connect().dial(EAST, LIMIT);
    model.nextIdIsOf = model.peers.get(1);
    model.connect().listen(WEST, LIMIT);
    assertReaches(client, east);
  }

  @Test
  void aServerWhoseIdLeftWithAClientGetsANewOne() {
    Host west = model.connect().listen(WEST, LIMIT);
    Host east = model.connect().listen(EAST, LIMIT);
    model.nextIdIsOf = model.peers.get(0);
    model.connect().dial(WEST.named("nowhere"), LIMIT);
    model.pass(WEST.waitMillis());

    Link first = west.gateway.dial(EAST, LIMIT);
    model.pass(WEST.waitMillis());
    assertThat(first.closeReason()).endsWith("the gateway gave this peer's id to another");
    assertReaches(west.gateway.dial(EAST, LIMIT), east);
    assertReaches(model.connect().dial(WEST, LIMIT), west);
  }

  @Test
  void aDialThatIsNotAnsweredCostsNoOtherLink() {
    Host west = model.connect().listen(WEST, LIMIT);
    Host east = model.connect().listen(EAST, LIMIT);
    Gateway client = model.connect();
    Link playing = client.dial(WEST, LIMIT);
    assertReaches(playing, west);

    model.drops = pack -> pack.channel() == east.channel();
    Link fromServer = west.gateway.dial(EAST, LIMIT);
    Link fromClient = client.dial(EAST, LIMIT);
    model.pass(WEST.waitMillis());
    assertThat(fromServer.closeReason()).endsWith("the server does not answer");
    assertThat(fromClient.closeReason()).endsWith("the server does not answer");
    assertThat(playing.closeReason()).isNull();
    assertThat(model.peers).hasSize(3);
  }

  private void assertReaches(Link dialled, Host host) {
    send(dialled, "hello");
    model.pass(WEST.waitMillis());
    assertThat(dialled.closeReason()).isNull();
    assertThat(receiveText(host.poll())).isEqualTo("hello");
  }
}
