package example;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The README's server and client. */
class ReadmeTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPlayerReachesAClient() {
    World server = new World(GameSchema.get());
    String address = server.listen("tcp://127.0.0.1:0"); // port 0: any free one
    Player player = new Player();
    int id = server.spawn(player); // names it on every machine
    player.x = 12; // a plain field, with no setter to call

    World client = new World(GameSchema.get()); // usually in another process
    client.connect(address); // returns at once
    while (client.find(id, Player.class) == null) {
      server.tick(); // once a frame: apply what has arrived, send what has changed
      client.tick();
    }
    Player copy = client.find(id, Player.class); // copy.x is 12

    client.close();
    server.close();
    assertThat(copy.x).isEqualTo(12);
    assertThat(copy).isNotSameInstanceAs(player);
  }
}
