package dev.statecast.joml;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.RoundTrip;
import dev.statecast.testkit.TestNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.AxisAngle4d;
import org.joml.Matrix3f;
import org.joml.Matrix3x2d;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Quaternionf;
import org.joml.Vector2d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector3i;
import org.joml.Vector4L;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JomlTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();

  @Replicated
  static class Body {
    @ReplicatedProperty final Vector3f position = new Vector3f();
    @ReplicatedProperty Vector2d aim = new Vector2d();
    @ReplicatedProperty Vector3i chunk = new Vector3i();
    @ReplicatedProperty Vector4L wide = new Vector4L();
    @ReplicatedProperty final Quaternionf rotation = new Quaternionf();
    @ReplicatedProperty AxisAngle4d axis = new AxisAngle4d();
    @ReplicatedProperty Matrix3f normal = new Matrix3f();
    @ReplicatedProperty Matrix3x2d flat = new Matrix3x2d();
    @ReplicatedProperty final Matrix4f transform = new Matrix4f();
    @ReplicatedProperty Matrix4d projection = new Matrix4d();
    @ReplicatedProperty Matrix4x3f bone = new Matrix4x3f();
    @ReplicatedProperty Matrix4x3d frame = new Matrix4x3d();
    @ReplicatedProperty Vector3fc home = new Vector3f();
    @ReplicatedProperty final Quaterniondc tilt = new Quaterniond();

    @ReplicatedProperty(precision = 0.5)
    final Matrix4f rough = new Matrix4f();

    Body move() {
      position.add(1, -0f, 0.1f);
      aim.add(0.1, 2);
      chunk.add(-1, 2, 3);
      wide.add(Long.MAX_VALUE / 4, 1, 2, 3);
      rotation.rotateXYZ(1, 2, 3);
      axis.set(rotation);
      normal.rotate(rotation);
      flat.rotate(1);
      transform.translate(position).rotate(rotation);
      projection.setPerspective(1, 2, 0.1, 100);
      bone.rotate(rotation);
      frame.translate(1, 2, 3);
      home = new Vector3f(position);
      ((Quaterniond) tilt).rotateX(1);
      return this;
    }

    List<Object> content() {
      return List.of(
          position,
          aim,
          chunk,
          wide,
          rotation,
          axis,
          normal,
          flat,
          transform,
          projection,
          bone,
          frame,
          home,
          tilt);
    }
  }

  @AfterEach
  void close() {
    network.close();
  }

  private Body replica(Body body) {
    network.settle();
    return network.client(0).find(server.netId(body), Body.class);
  }

  @Replicated
  static class Comet {
    @ReplicatedProperty final Vector3f position = new Vector3f();
    @ReplicatedProperty Quaterniond spin = new Quaterniond();
  }

  @Test
  void anyThreadMayCompareVectors() {
    assertThat(CometReplicator.get().runsGameCode()).isFalse();
  }

  @Test
  void valuesThatHaveRestedStillChange() {
    Body body = new Body();
    server.spawn(body);
    for (int move = 0; move < 3; move++) {
      network.settle();
      network.tick();
      assertThat(replica(body.move()).content()).isEqualTo(body.content());
    }
  }

  @Test
  void everyValueIsExactInReplicasSavesAndJson() throws IOException {
    Body body = new Body().move();
    server.spawn(body);
    Matrix4f transform = replica(body).transform;
    body.move();
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    server.save(body, save);

    assertThat(replica(body).content()).isEqualTo(body.content());
    assertThat(replica(body).transform).isSameInstanceAs(transform);
    assertThat(server.load(new ByteArrayInputStream(save.toByteArray())).root(Body.class).content())
        .isEqualTo(body.content());
    assertThat(server.loadJson(server.toJson(body)).root(Body.class).content())
        .isEqualTo(body.content());
  }

  @Test
  void aReplicasMatrixComputesExactlyAsItsOriginal() {
    Body body = new Body();
    server.spawn(body);
    for (int i = 0; i < 100; i++) {
      body.transform.rotateY(0.1f).translate(1, 2, 3);
      body.bone.rotateX(0.1f).translate(1, 2, 3);
    }

    Body copy = replica(body);

    assertThat(copy.transform.properties()).isEqualTo(body.transform.properties());
    assertThat(copy.transform.invert(new Matrix4f()))
        .isEqualTo(body.transform.invert(new Matrix4f()));
    assertThat(copy.bone.invert(new Matrix4x3f())).isEqualTo(body.bone.invert(new Matrix4x3f()));
  }

  @Test
  void aMatrixHasThePropertiesOfItsNumbers() {
    Body body = new Body();
    server.spawn(body);
    assertThat(replica(body).transform.properties() & Matrix4fc.PROPERTY_IDENTITY).isNotEqualTo(0);

    body.transform.translate(1, 2, 3);
    body.rough.rotateZ(0.7f);

    assertThat(new Matrix4f().scale(2).mul(replica(body).transform).m31()).isEqualTo(4f);
    assertThat(replica(body).rough.m01()).isEqualTo(0.5f);
    assertThat(replica(body).rough.properties() & Matrix4fc.PROPERTY_ORTHONORMAL).isEqualTo(0);
  }

  @Test
  void randomValuesArrive() {
    new RoundTrip(GameSchema.get()).check(1);
  }

  @Test
  void anUnchangedValueMakesNoGarbage() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (World world = new World(GameSchema.get())) {
      IntStream.range(0, 1000).forEach(i -> world.spawn(new Body().move()));
      // The least, since buffers grow in the first frames.
      long least = Long.MAX_VALUE;
      for (int frame = 0; frame < 6; frame++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        world.tick();
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
      assertThat(least).isLessThan(1000);
    }
  }
}
