package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.core.Ticking;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealLinksTest {
  @Test
  void aTcpConnectionResumesAfterEachCut() throws IOException {
    WorldOptions options = WorldOptions.defaults().withResumeGrace(Duration.ofMinutes(1));
    try (World server = new World(GameSchema.get(), options);
        World client = new World(GameSchema.get());
        Proxy proxy = new Proxy(URI.create(server.listen("tcp://127.0.0.1:0")).getPort())) {
      Mail mail = new Mail();
      mail.listenOn(server);
      mail.listenOn(client);
      NetUnit hero = new NetUnit();
      int id = server.spawn(hero);
      Connection up = client.connect(proxy.uri());
      Ticking.until(() -> client.find(id, NetUnit.class) != null, server, client);
      NetUnit replica = client.find(id, NetUnit.class);
      Connection down = server.connections().get(0);
      server.setOwner(hero, down);

      for (int round = 0; round < 3; round++) {
        for (int frame = 0; frame < 20; frame++) {
          mail.send(server, down, /* reliable= */ true);
          mail.send(client, up, /* reliable= */ true);
          hero.items.add(frame);
          if (frame == 10) {
            proxy.cut();
          }
          server.send();
          client.send();
        }
        Ticking.until(up::isSuspended, client);
        Ticking.until(
            () -> replica.items.equals(hero.items) && mail.everyNoteCame(up, down), server, client);
      }

      assertThat(server.connections()).containsExactly(down);
      assertThat(client.connections()).containsExactly(up);
      assertThat(client.all(Object.class)).containsExactly(replica);
      assertThat(client.isOwned(replica)).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void conditionsOnEitherSideDelayBothWaysAndKeepTheGoodbye(boolean onServer) {
    AtomicLong nanos = new AtomicLong();
    WorldOptions plain = WorldOptions.defaults().withClock(nanos::get);
    WorldOptions laggy =
        plain.withConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(100)));
    try (World server = new World(GameSchema.get(), onServer ? laggy : plain);
        World client = new World(GameSchema.get(), onServer ? plain : laggy)) {
      Connection up = client.connect(server.listen("mem://conditions"));
      Runnable millisecond = () -> nanos.addAndGet(1_000_000);
      Ticking.until(() -> after(millisecond, up.rttMillis() > 0), server, client);
      assertThat(up.rttMillis()).isWithin(3).of(200);

      List<Integer> notes = new ArrayList<>();
      client.on(NetNote.class, (from, note) -> notes.add(note.number()));
      server.sendToAll(new NetNote(1));
      server.connections().get(0).close("bye");
      Ticking.until(() -> after(millisecond, up.closeReason() != null), server, client);
      assertThat(notes).containsExactly(1);
      assertThat(up.closeReason()).isEqualTo("bye");
    }
  }

  private static boolean after(Runnable step, boolean result) {
    step.run();
    return result;
  }
}
