package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The types of libGDX and JOML replicate through adapters. */
class AdaptersTest extends ServerAndClient {
  private final AdaptedSprite sprite = new AdaptedSprite();

  @Test
  void changesInPlaceArriveInPlace() {
    sprite.tint = new Color(Color.RED);
    sprite.path.add(new Vector2(1, 2));
    sprite.anchors.put("hand", new Vector3(1, 2, 3));
    AdaptedSprite copy = replicate(sprite);
    assertThat(copy.values()).isEqualTo(sprite.values());
    Vector2 waypoint = copy.path.first();
    Vector3 hand = copy.anchors.get("hand");

    sprite.position.add(3, 4);
    sprite.tint.a = 0.3f;
    sprite.path.first().scl(2);
    sprite.anchors.get("hand").z = 9;
    sprite.velocity.set(5, 6, 7);
    sprite.scale.mul(1, 2, 3);
    sprite.rotation.rotateXYZ(1, 2, 3);
    network.tick();

    assertThat(copy.values()).isEqualTo(sprite.values());
    assertThat(copy.path.first()).isSameInstanceAs(waypoint);
    assertThat(copy.anchors.get("hand")).isSameInstanceAs(hand);
    assertThat(replica(lateJoiner(), sprite).values()).isEqualTo(sprite.values());
    assertThat(bytesOfNextTick()).isEqualTo(0);
  }

  @Test
  void elementsAndKeysComeAndGo() {
    AdaptedSprite copy = replicate(sprite);
    Random random = new Random(1);
    for (int tick = 0; tick < 500; tick++) {
      for (int i = random.nextInt(8); i > 0; i--) {
        sprite.anchors.put("anchor " + random.nextInt(40), new Vector3(tick, 0, 0));
        sprite.anchors.remove("anchor " + random.nextInt(40));
        sprite.path.insert(0, random.nextBoolean() ? null : new Vector2(tick, 0));
        sprite.path.truncate(random.nextInt(10));
      }
      network.tick();
      assertThat(copy.values()).isEqualTo(sprite.values());
    }
  }

  @Test
  void oneKeyOfAnObjectMapCostsOnlyItself() {
    for (int i = 0; i < 500; i++) {
      sprite.anchors.put("anchor " + i, new Vector3(i, i, i));
    }
    AdaptedSprite copy = replicate(sprite);

    sprite.anchors.put("new", new Vector3());

    assertThat(bytesOfNextTick()).isAtMost(60);
    assertThat(copy.anchors.size).isEqualTo(501);
  }

  @Test
  void anAdaptedValueBecomesNullAndComesBack() {
    AdaptedSprite copy = replicate(sprite);
    sprite.tint = null;
    network.tick();
    assertThat(copy.tint).isNull();

    sprite.tint = Color.BLUE;
    network.tick();

    assertThat(copy.tint).isEqualTo(Color.BLUE);
  }
}
