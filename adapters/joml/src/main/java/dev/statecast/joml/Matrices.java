package dev.statecast.joml;

import dev.statecast.annotations.Adapter;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/**
 * Adapters for the matrices that have {@code properties}. Those travel too: they choose JOML's
 * arithmetic, so with others an equal matrix would give other results.
 */
public final class Matrices {
  /** JOML takes a matrix for orthonormal however many rotations have blurred it. */
  private static final double MAX_DRIFT = 0.01;

  private Matrices() {}

  /** Leaves out what the cells contradict, as they may once they are rounded or edited. */
  private static int possible(int claimed, int determined, double determinant) {
    boolean keepsVolume = Math.abs(Math.abs(determinant) - 1) < MAX_DRIFT;
    return claimed & (determined | (keepsVolume ? Matrix4fc.PROPERTY_ORTHONORMAL : 0));
  }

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

    /** As the matrix's {@code properties()}. */
    public int properties;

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
      wire.properties = value.properties();
      return wire;
    }

    @Override
    public Matrix4f fromWire(Cells4f wire, @Nullable Matrix4f reuse) {
      Matrix4f matrix = reuse != null ? reuse : new Matrix4f();
      matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m03, wire.m10, wire.m11, wire.m12, wire.m13,
              wire.m20, wire.m21, wire.m22, wire.m23, wire.m30, wire.m31, wire.m32, wire.m33)
          .determineProperties();
      return matrix.assume(possible(wire.properties, matrix.properties(), matrix.determinant()));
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

    /** As the matrix's {@code properties()}. */
    public int properties;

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
      wire.properties = value.properties();
      return wire;
    }

    @Override
    public Matrix4d fromWire(Cells4d wire, @Nullable Matrix4d reuse) {
      Matrix4d matrix = reuse != null ? reuse : new Matrix4d();
      matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m03, wire.m10, wire.m11, wire.m12, wire.m13,
              wire.m20, wire.m21, wire.m22, wire.m23, wire.m30, wire.m31, wire.m32, wire.m33)
          .determineProperties();
      return matrix.assume(possible(wire.properties, matrix.properties(), matrix.determinant()));
    }
  }

  /** What travels of a {@link Matrix4x3f}. */
  public static final class Cells4x3f {
    /** Named as in the matrix. */
    public float m00 = 1, m01, m02, m10, m11 = 1, m12, m20, m21, m22 = 1, m30, m31, m32;

    /** As the matrix's {@code properties()}. */
    public int properties;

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
      wire.properties = value.properties();
      return wire;
    }

    @Override
    public Matrix4x3f fromWire(Cells4x3f wire, @Nullable Matrix4x3f reuse) {
      Matrix4x3f matrix = reuse != null ? reuse : new Matrix4x3f();
      matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m10, wire.m11, wire.m12, wire.m20, wire.m21,
              wire.m22, wire.m30, wire.m31, wire.m32)
          .determineProperties();
      return matrix.assume(possible(wire.properties, matrix.properties(), matrix.determinant()));
    }
  }

  /** What travels of a {@link Matrix4x3d}. */
  public static final class Cells4x3d {
    /** Named as in the matrix. */
    public double m00 = 1, m01, m02, m10, m11 = 1, m12, m20, m21, m22 = 1, m30, m31, m32;

    /** As the matrix's {@code properties()}. */
    public int properties;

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
      wire.properties = value.properties();
      return wire;
    }

    @Override
    public Matrix4x3d fromWire(Cells4x3d wire, @Nullable Matrix4x3d reuse) {
      Matrix4x3d matrix = reuse != null ? reuse : new Matrix4x3d();
      matrix
          .set(
              wire.m00, wire.m01, wire.m02, wire.m10, wire.m11, wire.m12, wire.m20, wire.m21,
              wire.m22, wire.m30, wire.m31, wire.m32)
          .determineProperties();
      return matrix.assume(possible(wire.properties, matrix.properties(), matrix.determinant()));
    }
  }
}
