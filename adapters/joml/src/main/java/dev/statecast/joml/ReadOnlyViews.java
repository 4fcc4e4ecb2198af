package dev.statecast.joml;

import dev.statecast.annotations.Adapter;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix3f;
import org.joml.Matrix3fc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.joml.Vector4d;
import org.joml.Vector4dc;
import org.joml.Vector4f;
import org.joml.Vector4fc;
import org.joml.Vector4i;
import org.joml.Vector4ic;
import org.jspecify.annotations.Nullable;

/** Adapters for JOML's read-only interfaces. */
public final class ReadOnlyViews {
  private ReadOnlyViews() {}

  /**
   * For a read-only interface, which travels as the class that implements it.
   *
   * @param <R> the interface
   * @param <M> the mutable class
   */
  abstract static class ReadOnly<R, M extends R> implements Adapter<R, M> {
    private final Class<M> type;
    private final Supplier<M> factory;
    private final BiConsumer<M, R> setter;

    ReadOnly(Class<M> type, Supplier<M> factory, BiConsumer<M, R> setter) {
      this.type = type;
      this.factory = factory;
      this.setter = setter;
    }

    @Override
    public final M toWire(R value, @Nullable M reuse) {
      return copy(value, reuse);
    }

    @Override
    public final R fromWire(M wire, @Nullable R reuse) {
      return copy(wire, reuse);
    }

    private M copy(R value, @Nullable R reuse) {
      M copy = type.isInstance(reuse) ? type.cast(reuse) : factory.get();
      setter.accept(copy, value);
      return copy;
    }
  }

  /** For {@link Vector2fc}. */
  public static final class OfVector2fc extends ReadOnly<Vector2fc, Vector2f> {
    /** For generated code. */
    public OfVector2fc() {
      super(Vector2f.class, Vector2f::new, Vector2f::set);
    }
  }

  /** For {@link Vector2dc}. */
  public static final class OfVector2dc extends ReadOnly<Vector2dc, Vector2d> {
    /** For generated code. */
    public OfVector2dc() {
      super(Vector2d.class, Vector2d::new, Vector2d::set);
    }
  }

  /** For {@link Vector2ic}. */
  public static final class OfVector2ic extends ReadOnly<Vector2ic, Vector2i> {
    /** For generated code. */
    public OfVector2ic() {
      super(Vector2i.class, Vector2i::new, Vector2i::set);
    }
  }

  /** For {@link Vector3fc}. */
  public static final class OfVector3fc extends ReadOnly<Vector3fc, Vector3f> {
    /** For generated code. */
    public OfVector3fc() {
      super(Vector3f.class, Vector3f::new, Vector3f::set);
    }
  }

  /** For {@link Vector3dc}. */
  public static final class OfVector3dc extends ReadOnly<Vector3dc, Vector3d> {
    /** For generated code. */
    public OfVector3dc() {
      super(Vector3d.class, Vector3d::new, Vector3d::set);
    }
  }

  /** For {@link Vector3ic}. */
  public static final class OfVector3ic extends ReadOnly<Vector3ic, Vector3i> {
    /** For generated code. */
    public OfVector3ic() {
      super(Vector3i.class, Vector3i::new, Vector3i::set);
    }
  }

  /** For {@link Vector4fc}. */
  public static final class OfVector4fc extends ReadOnly<Vector4fc, Vector4f> {
    /** For generated code. */
    public OfVector4fc() {
      super(Vector4f.class, Vector4f::new, Vector4f::set);
    }
  }

  /** For {@link Vector4dc}. */
  public static final class OfVector4dc extends ReadOnly<Vector4dc, Vector4d> {
    /** For generated code. */
    public OfVector4dc() {
      super(Vector4d.class, Vector4d::new, Vector4d::set);
    }
  }

  /** For {@link Vector4ic}. */
  public static final class OfVector4ic extends ReadOnly<Vector4ic, Vector4i> {
    /** For generated code. */
    public OfVector4ic() {
      super(Vector4i.class, Vector4i::new, Vector4i::set);
    }
  }

  /** For {@link Quaternionfc}. */
  public static final class OfQuaternionfc extends ReadOnly<Quaternionfc, Quaternionf> {
    /** For generated code. */
    public OfQuaternionfc() {
      super(Quaternionf.class, Quaternionf::new, Quaternionf::set);
    }
  }

  /** For {@link Quaterniondc}. */
  public static final class OfQuaterniondc extends ReadOnly<Quaterniondc, Quaterniond> {
    /** For generated code. */
    public OfQuaterniondc() {
      super(Quaterniond.class, Quaterniond::new, Quaterniond::set);
    }
  }

  /** For {@link Matrix3fc}. */
  public static final class OfMatrix3fc extends ReadOnly<Matrix3fc, Matrix3f> {
    /** For generated code. */
    public OfMatrix3fc() {
      super(Matrix3f.class, Matrix3f::new, Matrix3f::set);
    }
  }

  /** For {@link Matrix3dc}. */
  public static final class OfMatrix3dc extends ReadOnly<Matrix3dc, Matrix3d> {
    /** For generated code. */
    public OfMatrix3dc() {
      super(Matrix3d.class, Matrix3d::new, Matrix3d::set);
    }
  }
}
