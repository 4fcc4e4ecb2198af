package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** While every adapted value changes in every frame, no actor costs garbage on either side. */
class AdapterGarbageTest {
  private static final int FEW = 10;
  private static final int MANY = 500;

  private record Garbage(long ofServer, long ofClient) {}

  @Test
  void garbagePerFrameDoesNotGrowWithTheNumberOfActors() {
    Garbage few = leastGarbagePerFrame(FEW);
    Garbage many = leastGarbagePerFrame(MANY);

    // The smallest object takes 16 bytes.
    assertThat(many.ofServer() - few.ofServer()).isLessThan(MANY - FEW);
    assertThat(many.ofClient() - few.ofClient()).isLessThan(MANY - FEW);
  }

  /** Over mem://, which pools its buffers. The least, since buffers grow in the first frames. */
  private Garbage leastGarbagePerFrame(int count) {
    try (World server = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      client.connect(server.listen("mem://adapter-garbage"));
      List<AdaptedSprite> sprites = IntStream.range(0, count).mapToObj(i -> sprite()).toList();
      sprites.forEach(server::spawn);
      long ofServer = Long.MAX_VALUE;
      long ofClient = Long.MAX_VALUE;
      for (int frame = 0; frame < 20; frame++) {
        sprites.forEach(AdapterGarbageTest::move);
        long sending = Allocations.of(server::tick);
        long receiving = Allocations.of(client::tick);
        if (frame >= 10) {
          ofServer = Math.min(ofServer, sending);
          ofClient = Math.min(ofClient, receiving);
        }
      }
      for (AdaptedSprite sprite : sprites) {
        assertThat(client.find(server.netId(sprite), AdaptedSprite.class).values())
            .isEqualTo(sprite.values());
      }
      return new Garbage(ofServer, ofClient);
    }
  }

  private static AdaptedSprite sprite() {
    AdaptedSprite sprite = new AdaptedSprite();
    sprite.tint = new Color();
    sprite.path.add(new Vector2(), new Vector2());
    sprite.anchors.put("hand", new Vector3());
    sprite.anchors.put("head", new Vector3());
    return sprite;
  }

  private static void move(AdaptedSprite sprite) {
    sprite.position.add(1, 2);
    sprite.tint.r += 0.01f;
    sprite.path.peek().add(1, 1);
    sprite.anchors.get("hand").add(1);
    sprite.velocity.add(1, 2, 3);
    sprite.scale.add(1, 1, 1);
    sprite.rotation.rotateY(0.1f);
  }
}
