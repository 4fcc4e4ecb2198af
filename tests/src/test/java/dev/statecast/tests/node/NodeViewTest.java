package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a Node client sees of a Java server. The random programs compare that with Java's view. */
class NodeViewTest {
  @AutoClose private final NodeGame game = new NodeGame();
  private final World server = game.server();

  @Test
  void aSubscriptionIsGrantedRefusedAndCancelled() {
    Falcon near = new Falcon();
    near.mate = new Falcon();
    near.mate.name = "Far";
    server.spawn(near);
    server.spawn(near.mate, server.channel("sky"));
    server.spawn(new Falcon(), server.channel("cage"));
    server.onSubscriptionRequest((peer, channel) -> channel.name().equals("sky"));
    SteppedClient client = game.join();
    client.run(
        """
        world.onChange(Falcon, "mate", (actor) => note("mate", actor.mate?.name));
        world.onDespawn(Falcon, (actor, why) => note(actor.name, why));
        """);

    assertThat(game.play(client, "outcome(connection.requestSubscription('cage'))"))
        .containsExactly("false");
    assertThat(game.play(client, "outcome(connection.requestSubscription('sky', 60))"))
        .containsExactly("mate Far", "true")
        .inOrder();
    assertThat(game.play(client, "connection.cancelSubscription('sky')"))
        .containsExactly("mate undefined", "Far LEFT_VIEW")
        .inOrder();
    assertThat(client.eval("world.all(Falcon).length")).isEqualTo("1");
  }

  @Test
  void eitherSideClosesWithItsReason() {
    server.spawn(new Falcon());
    SteppedClient leaving = game.join();
    SteppedClient banned = game.join();
    var toLeaving = game.connectionTo(leaving);
    banned.run(
        """
        world.onDisconnection((closed) => note(closed.closeReason(), closed.successor()));
        world.onDespawn(Falcon, (actor, why) => note(why));
        """);
    game.connectionTo(banned).close("banned");
    game.play(leaving, "connection.close('bedtime')");

    assertThat(toLeaving.closeReason()).isEqualTo("bedtime");
    assertThat(banned.notes()).containsExactly("banned null", "DISCONNECTED").inOrder();
    assertThat(server.connections()).isEmpty();
  }

  @Test
  void aSteadyClimbIsDrawnBetweenItsFrames() {
    Falcon falcon = new Falcon();
    server.spawn(falcon);
    SteppedClient client = game.join();
    client.run("height = world.interpolate(Falcon, 50).linear((it) => it.height)");
    for (int tick = 0; tick < 100; tick++) {
      falcon.height += 20;
      game.tick();
    }

    assertThat(Double.parseDouble(client.eval("height.get(world.all(Falcon)[0])")))
        .isWithin(1)
        .of(falcon.height - 50);
  }
}
