package dev.statecast.tests.types;

import dev.statecast.annotations.Adapter;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Adapters for JOML. They travel as arrays, where those for libGDX travel as structs. */
public final class JomlAdapters {
  private JomlAdapters() {}

  public static final class Vector3fAdapter implements Adapter<Vector3f, float[]> {
    @Override
    public float[] toWire(Vector3f value, float[] reuse) {
      float[] wire = reuse != null ? reuse : new float[3];
      for (int i = 0; i < wire.length; i++) {
        wire[i] = value.get(i);
      }
      return wire;
    }

    @Override
    public Vector3f fromWire(float[] wire, Vector3f reuse) {
      return (reuse != null ? reuse : new Vector3f()).set(wire);
    }
  }

  public static final class QuaternionfAdapter implements Adapter<Quaternionf, float[]> {
    @Override
    public float[] toWire(Quaternionf value, float[] reuse) {
      float[] wire = reuse != null ? reuse : new float[4];
      wire[0] = value.x;
      wire[1] = value.y;
      wire[2] = value.z;
      wire[3] = value.w;
      return wire;
    }

    @Override
    public Quaternionf fromWire(float[] wire, Quaternionf reuse) {
      return (reuse != null ? reuse : new Quaternionf()).set(wire[0], wire[1], wire[2], wire[3]);
    }
  }
}
