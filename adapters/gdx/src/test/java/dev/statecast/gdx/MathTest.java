package dev.statecast.gdx;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Affine2;
import com.badlogic.gdx.math.Circle;
import com.badlogic.gdx.math.Ellipse;
import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.GridPoint3;
import com.badlogic.gdx.math.Matrix3;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Plane;
import com.badlogic.gdx.math.Polygon;
import com.badlogic.gdx.math.Polyline;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.Vector4;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.math.collision.Ray;
import com.badlogic.gdx.math.collision.Segment;
import com.badlogic.gdx.math.collision.Sphere;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.ObjectMap;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.RoundTrip;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MathTest extends Copies {
  @Replicated
  static class Ship {
    @ReplicatedProperty(precision = 0.01)
    final Vector2 position = new Vector2();

    @ReplicatedProperty final Rectangle bounds = new Rectangle();
    @ReplicatedProperty Color tint = Color.WHITE;
    @ReplicatedProperty final Array<String> tags = new Array<>();
  }

  @Replicated
  static class Figure {
    @ReplicatedProperty final Vector3 v3 = new Vector3();
    @ReplicatedProperty Vector4 v4;
    @ReplicatedProperty GridPoint2 cell;
    @ReplicatedProperty GridPoint3 voxel;
    @ReplicatedProperty final Quaternion turn = new Quaternion();
    @ReplicatedProperty final Matrix3 m3 = new Matrix3();
    @ReplicatedProperty Matrix4 m4;
    @ReplicatedProperty Affine2 affine;
    @ReplicatedProperty Circle circle;
    @ReplicatedProperty Ellipse ellipse;
    @ReplicatedProperty Plane plane;
    @ReplicatedProperty Ray ray;
    @ReplicatedProperty Segment segment;
    @ReplicatedProperty Sphere sphere;
    @ReplicatedProperty final BoundingBox box = new BoundingBox();
    @ReplicatedProperty final Polygon hull = new Polygon();
    @ReplicatedProperty Polyline route;

    static Figure filled() {
      Figure f = new Figure();
      f.v3.set(-0f, Float.NaN, Float.MIN_VALUE);
      f.v4 = new Vector4(1, 2, 3, 4);
      f.cell = new GridPoint2(-1, 2);
      f.voxel = new GridPoint3(3, 4, Integer.MIN_VALUE);
      f.turn.setEulerAngles(10, 20, 30);
      f.m3.rotate(33);
      f.m4 = new Matrix4().translate(1, 2, 3).rotate(f.turn);
      f.affine = new Affine2().shear(1, 2);
      f.circle = new Circle(1, 2, 3);
      f.ellipse = new Ellipse(1, 2, 3, 4);
      f.plane = new Plane(new Vector3(1, 2, 3), 4);
      f.ray = new Ray();
      f.ray.direction.set(5, 6, 7);
      f.segment = new Segment(1, 2, 3, 4, 5, 6);
      f.sphere = new Sphere(new Vector3(7, 8, 9), 2);
      f.box.set(new Vector3(0, 0, 0), new Vector3(2, 4, 6));
      f.hull.setVertices(new float[] {0, 0, 1, 0, 0, 1});
      f.hull.setOrigin(1, 1);
      f.hull.setRotation(30);
      f.route = new Polyline(new float[] {0, 0, 3, 4});
      f.route.setScale(2, 2);
      return f;
    }

    List<Object> content() {
      return List.of(
          v3,
          v4,
          cell,
          voxel,
          turn,
          m3.toString(),
          m4.toString(),
          affine.toString(),
          circle,
          ellipse,
          plane.toString(),
          ray,
          segment,
          sphere,
          box.toString(),
          box.getCenterY(),
          box.getDepth(),
          Arrays.toString(hull.getTransformedVertices()),
          route.getLength(),
          route.getScaledLength());
    }
  }

  @Replicated
  static class Hideout {
    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final Polygon walls = new Polygon();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final Matrix4 door = new Matrix4();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final IntArray code = new IntArray();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final ObjectMap<String, Vector2> loot = new ObjectMap<>();
  }

  @ReplicatedEvent
  record Splash(Vector2 at, Array<Color> colours) {}

  @Test
  void everyValueIsExact() throws IOException {
    Figure figure = Figure.filled();
    eachCopy(figure, copy -> assertThat(copy.content()).isEqualTo(figure.content()));
  }

  @Test
  void derivedStateFollowsAChange() {
    Figure figure = Figure.filled();
    Figure replica = replica(figure);
    assertThat(replica.content()).isEqualTo(figure.content());

    figure.hull.translate(5, 5);
    figure.route = new Polyline(new float[] {0, 0, 6, 8});
    figure.box.inf();
    network.settle();

    assertThat(replica.content()).isEqualTo(figure.content());
  }

  @Test
  void aFinalFieldIsFilledAndRoundedAndAConstantIsLeftAlone() {
    Ship ship = new Ship();
    Ship replica = replica(ship);
    Vector2 position = replica.position;

    ship.position.set(1.234f, 5);
    ship.tint = new Color(0.1f, 0.2f, 0.3f, 1);
    ship.tint.a = 2;
    network.settle();

    assertThat(replica.position).isSameInstanceAs(position);
    assertThat(position).isEqualTo(new Vector2(1.23f, 5));
    assertThat(replica.tint.a).isEqualTo(2f);
    assertThat(Color.WHITE.r).isEqualTo(1f);
  }

  @Test
  void anOldOwnerForgets() {
    Hideout hideout = new Hideout();
    hideout.walls.setVertices(new float[] {1, 2, 3, 4, 5, 9});
    hideout.door.translate(1, 2, 3);
    hideout.code.add(42);
    hideout.loot.put("gold", new Vector2(1, 1));
    Hideout replica = replica(hideout);
    server.setOwner(hideout, network.connectionTo(network.client(0)));
    network.settle();
    assertThat(replica.walls.area()).isEqualTo(hideout.walls.area());
    assertThat(replica.code).isEqualTo(hideout.code);

    server.setOwner(hideout, null);
    network.settle();

    assertThat(replica.walls.area()).isZero();
    assertThat(replica.door.val).isEqualTo(new float[16]);
    assertThat(replica.code.size + replica.loot.size).isEqualTo(0);
  }

  @Test
  void anEventHoldsThem() {
    List<Splash> heard = new ArrayList<>();
    network.client(0).on(Splash.class, (from, splash) -> heard.add(splash));
    network.settle();
    Splash splash = new Splash(new Vector2(1, 2), Array.with(Color.RED, Color.TAN));

    server.sendToAll(splash);
    network.settle();

    assertThat(heard).containsExactly(splash);
  }

  @Test
  void randomValuesArrive() {
    new RoundTrip(GameSchema.get()).check(1);
  }

  @Test
  void anUnchangedValueMakesNoGarbage() {
    long ofMany = garbagePerTick(IntStream.range(0, 100).mapToObj(i -> Figure.filled()).toList());
    assertThat(ofMany - garbagePerTick(List.of(Figure.filled()))).isLessThan(100);
  }
}
