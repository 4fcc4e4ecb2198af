package dev.statecast.gdx;

import com.badlogic.gdx.math.Matrix3;
import com.badlogic.gdx.math.Matrix4;
import dev.statecast.annotations.Adapter;
import org.jspecify.annotations.Nullable;

/**
 * Adapters for libGDX's matrices. They travel as named cells, since an array could have any size.
 */
public final class Matrices {
  private Matrices() {}

  /** What travels of a {@link Matrix3}. */
  public static final class Cells3 {
    /** Named as in the matrix. */
    public float m00 = 1, m01, m02, m10, m11 = 1, m12, m20, m21, m22 = 1;

    /** The identity. */
    public Cells3() {}
  }

  /** For {@link Matrix3}. */
  public static final class OfMatrix3 implements Adapter<Matrix3, Cells3> {
    @Override
    public Cells3 toWire(Matrix3 value, @Nullable Cells3 reuse) {
      Cells3 wire = reuse != null ? reuse : new Cells3();
      wire.m00 = value.val[Matrix3.M00];
      wire.m01 = value.val[Matrix3.M01];
      wire.m02 = value.val[Matrix3.M02];
      wire.m10 = value.val[Matrix3.M10];
      wire.m11 = value.val[Matrix3.M11];
      wire.m12 = value.val[Matrix3.M12];
      wire.m20 = value.val[Matrix3.M20];
      wire.m21 = value.val[Matrix3.M21];
      wire.m22 = value.val[Matrix3.M22];
      return wire;
    }

    @Override
    public Matrix3 fromWire(Cells3 wire, @Nullable Matrix3 reuse) {
      Matrix3 matrix = reuse != null ? reuse : new Matrix3();
      matrix.val[Matrix3.M00] = wire.m00;
      matrix.val[Matrix3.M01] = wire.m01;
      matrix.val[Matrix3.M02] = wire.m02;
      matrix.val[Matrix3.M10] = wire.m10;
      matrix.val[Matrix3.M11] = wire.m11;
      matrix.val[Matrix3.M12] = wire.m12;
      matrix.val[Matrix3.M20] = wire.m20;
      matrix.val[Matrix3.M21] = wire.m21;
      matrix.val[Matrix3.M22] = wire.m22;
      return matrix;
    }
  }

  /** What travels of a {@link Matrix4}. */
  public static final class Cells4 {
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
    public Cells4() {}
  }

  /** For {@link Matrix4}. */
  public static final class OfMatrix4 implements Adapter<Matrix4, Cells4> {
    @Override
    public Cells4 toWire(Matrix4 value, @Nullable Cells4 reuse) {
      Cells4 wire = reuse != null ? reuse : new Cells4();
      wire.m00 = value.val[Matrix4.M00];
      wire.m01 = value.val[Matrix4.M01];
      wire.m02 = value.val[Matrix4.M02];
      wire.m03 = value.val[Matrix4.M03];
      wire.m10 = value.val[Matrix4.M10];
      wire.m11 = value.val[Matrix4.M11];
      wire.m12 = value.val[Matrix4.M12];
      wire.m13 = value.val[Matrix4.M13];
      wire.m20 = value.val[Matrix4.M20];
      wire.m21 = value.val[Matrix4.M21];
      wire.m22 = value.val[Matrix4.M22];
      wire.m23 = value.val[Matrix4.M23];
      wire.m30 = value.val[Matrix4.M30];
      wire.m31 = value.val[Matrix4.M31];
      wire.m32 = value.val[Matrix4.M32];
      wire.m33 = value.val[Matrix4.M33];
      return wire;
    }

    @Override
    public Matrix4 fromWire(Cells4 wire, @Nullable Matrix4 reuse) {
      Matrix4 matrix = reuse != null ? reuse : new Matrix4();
      matrix.val[Matrix4.M00] = wire.m00;
      matrix.val[Matrix4.M01] = wire.m01;
      matrix.val[Matrix4.M02] = wire.m02;
      matrix.val[Matrix4.M03] = wire.m03;
      matrix.val[Matrix4.M10] = wire.m10;
      matrix.val[Matrix4.M11] = wire.m11;
      matrix.val[Matrix4.M12] = wire.m12;
      matrix.val[Matrix4.M13] = wire.m13;
      matrix.val[Matrix4.M20] = wire.m20;
      matrix.val[Matrix4.M21] = wire.m21;
      matrix.val[Matrix4.M22] = wire.m22;
      matrix.val[Matrix4.M23] = wire.m23;
      matrix.val[Matrix4.M30] = wire.m30;
      matrix.val[Matrix4.M31] = wire.m31;
      matrix.val[Matrix4.M32] = wire.m32;
      matrix.val[Matrix4.M33] = wire.m33;
      return matrix;
    }
  }
}
