package example.readme;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import example.GameSchema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The README's first code. */
class FirstScreenTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aCharacterReachesAClient() {
    World server = new World(GameSchema.get()); // GameSchema is generated
    String address = server.listen("tcp://127.0.0.1:0"); // port 0: any free one
    Character hero = new Character();
    int id = server.spawn(hero); // its NetId
    hero.x = 12; // a plain field, with no setter to call

    World client = new World(GameSchema.get()); // usually in another process
    client.connect(address); // returns at once
    while (client.find(id, Character.class) == null) {
      server.tick(); // once a frame: receive, apply, diff, send
      client.tick();
    }
    Character copy = client.find(id, Character.class); // copy.x is 12

    client.close();
    server.close();
    assertThat(copy.x).isEqualTo(12f);
    assertThat(copy).isNotSameInstanceAs(hero);
  }
}
