package dev.statecast.tests.types;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** An actor as a libGDX or JOML game would write it. */
@Replicated
class AdaptedSprite {
  @ReplicatedProperty final Vector2 position = new Vector2();
  @ReplicatedProperty Color tint = Color.WHITE;
  @ReplicatedProperty final Array<Vector2> path = new Array<>();
  @ReplicatedProperty final ObjectMap<String, Vector3> anchors = new ObjectMap<>();
  @ReplicatedProperty final Vector3 velocity = new Vector3();
  @ReplicatedProperty final Vector3f scale = new Vector3f(1);
  @ReplicatedProperty Quaternionf rotation = new Quaternionf();

  /** Equal for sprites with equal values. */
  List<Object> values() {
    return List.of(position, tint, path, anchors, velocity, scale, rotation);
  }
}
