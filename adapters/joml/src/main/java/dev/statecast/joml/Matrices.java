package dev.statecast.joml;

import dev.statecast.annotations.Adapter;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/**
 * Adapters for the matrices that have {@code properties}. The receiver works those out, since
 * rounding may have changed them.
 */
public final class Matrices {
  private Matrices() {}

  /** What travels of a {@link Matrix4f}. */
  public static final class Cells4f {
    /** Named as in the matrix. */
    public float m00 = 1,
        m01,
        m02,
        m03,
        m10,
        m11 = 1,
        m12,
        m13,
        m20,
        m21,
        m22 = 1,
        m23,
        m30,
        m31,
        m32,
        m33 = 1;

    /** The identity. */
    public Cells4f() {}
  }

  /** For {@link Matrix4f}. */
  public static final class OfMatrix4f implements Adapter<Matrix4f, Cells4f> {
    @Override
    public Cells4f toWire(Matrix4f value, @Nullable Cells4f reuse) {
      Cells4f wire = reuse != null ? reuse : new Cells4f();
      wire.m00 = value.m00();
      wire.m01 = value.m01();
      wire.m02 = value.m02();
      wire.m03 = value.m03();
      wire.m10 = value.m10();
      wire.m11 = value.m11();
      wire.m12 = value.m12();
      wire.m13 = value.m13();
      wire.m20 = value.m20();
      wire.m21 = value.m21();
      wire.m22 = value.m22();
      wire.m23 = value.m23();
      wire.m30 = value.m30();
      wire.m31 = value.m31();
      wire.m32 = value.m32();
      wire.m33 = value.m33();
      return wire;
    }

    @Override
    public Matrix4f fromWire(Cells4f wire, @Nullable Matrix4f reuse) {
      Matrix4f matrix = reuse != null ? reuse : new Matrix4f();
      return matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m03, wire.m10, wire.m11, wire.m12, wire.m13,
              wire.m20, wire.m21, wire.m22, wire.m23, wire.m30, wire.m31, wire.m32, wire.m33)
          .determineProperties();
    }
  }

  /** What travels of a {@link Matrix4d}. */
  public static final class Cells4d {
    /** Named as in the matrix. */
    public double m00 = 1,
        m01,
        m02,
        m03,
        m10,
        m11 = 1,
        m12,
        m13,
        m20,
        m21,
        m22 = 1,
        m23,
        m30,
        m31,
        m32,
        m33 = 1;

    /** The identity. */
    public Cells4d() {}
  }

  /** For {@link Matrix4d}. */
  public static final class OfMatrix4d implements Adapter<Matrix4d, Cells4d> {
    @Override
    public Cells4d toWire(Matrix4d value, @Nullable Cells4d reuse) {
      Cells4d wire = reuse != null ? reuse : new Cells4d();
      wire.m00 = value.m00();
      wire.m01 = value.m01();
      wire.m02 = value.m02();
      wire.m03 = value.m03();
      wire.m10 = value.m10();
      wire.m11 = value.m11();
      wire.m12 = value.m12();
      wire.m13 = value.m13();
      wire.m20 = value.m20();
      wire.m21 = value.m21();
      wire.m22 = value.m22();
      wire.m23 = value.m23();
      wire.m30 = value.m30();
      wire.m31 = value.m31();
      wire.m32 = value.m32();
      wire.m33 = value.m33();
      return wire;
    }

    @Override
    public Matrix4d fromWire(Cells4d wire, @Nullable Matrix4d reuse) {
      Matrix4d matrix = reuse != null ? reuse : new Matrix4d();
      return matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m03, wire.m10, wire.m11, wire.m12, wire.m13,
              wire.m20, wire.m21, wire.m22, wire.m23, wire.m30, wire.m31, wire.m32, wire.m33)
          .determineProperties();
    }
  }

  /** What travels of a {@link Matrix4x3f}. */
  public static final class Cells4x3f {
    /** Named as in the matrix. */
    public float m00 = 1, m01, m02, m10, m11 = 1, m12, m20, m21, m22 = 1, m30, m31, m32;

    /** The identity. */
    public Cells4x3f() {}
  }

  /** For {@link Matrix4x3f}. */
  public static final class OfMatrix4x3f implements Adapter<Matrix4x3f, Cells4x3f> {
    @Override
    public Cells4x3f toWire(Matrix4x3f value, @Nullable Cells4x3f reuse) {
      Cells4x3f wire = reuse != null ? reuse : new Cells4x3f();
      wire.m00 = value.m00();
      wire.m01 = value.m01();
      wire.m02 = value.m02();
      wire.m10 = value.m10();
      wire.m11 = value.m11();
      wire.m12 = value.m12();
      wire.m20 = value.m20();
      wire.m21 = value.m21();
      wire.m22 = value.m22();
      wire.m30 = value.m30();
      wire.m31 = value.m31();
      wire.m32 = value.m32();
      return wire;
    }

    @Override
    public Matrix4x3f fromWire(Cells4x3f wire, @Nullable Matrix4x3f reuse) {
      Matrix4x3f matrix = reuse != null ? reuse : new Matrix4x3f();
      return matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m10, wire.m11, wire.m12, wire.m20, wire.m21,
              wire.m22, wire.m30, wire.m31, wire.m32)
          .determineProperties();
    }
  }

  /** What travels of a {@link Matrix4x3d}. */
  public static final class Cells4x3d {
    /** Named as in the matrix. */
    public double m00 = 1, m01, m02, m10, m11 = 1, m12, m20, m21, m22 = 1, m30, m31, m32;

    /** The identity. */
    public Cells4x3d() {}
  }

  /** For {@link Matrix4x3d}. */
  public static final class OfMatrix4x3d implements Adapter<Matrix4x3d, Cells4x3d> {
    @Override
    public Cells4x3d toWire(Matrix4x3d value, @Nullable Cells4x3d reuse) {
      Cells4x3d wire = reuse != null ? reuse : new Cells4x3d();
      wire.m00 = value.m00();
      wire.m01 = value.m01();
      wire.m02 = value.m02();
      wire.m10 = value.m10();
      wire.m11 = value.m11();
      wire.m12 = value.m12();
      wire.m20 = value.m20();
      wire.m21 = value.m21();
      wire.m22 = value.m22();
      wire.m30 = value.m30();
      wire.m31 = value.m31();
      wire.m32 = value.m32();
      return wire;
    }

    @Override
    public Matrix4x3d fromWire(Cells4x3d wire, @Nullable Matrix4x3d reuse) {
      Matrix4x3d matrix = reuse != null ? reuse : new Matrix4x3d();
      return matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m10, wire.m11, wire.m12, wire.m20, wire.m21,
              wire.m22, wire.m30, wire.m31, wire.m32)
          .determineProperties();
    }
  }
}
