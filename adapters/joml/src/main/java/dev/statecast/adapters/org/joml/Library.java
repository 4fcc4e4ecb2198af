package dev.statecast.adapters.org.joml;

import dev.statecast.annotations.AdapterLibrary;
import dev.statecast.joml.Matrices;
import dev.statecast.joml.ReadOnlyViews;
import org.joml.AxisAngle4d;
import org.joml.AxisAngle4f;
import org.joml.Matrix2d;
import org.joml.Matrix2f;
import org.joml.Matrix3d;
import org.joml.Matrix3f;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2f;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector2L;
import org.joml.Vector2d;
import org.joml.Vector2f;
import org.joml.Vector2i;
import org.joml.Vector3L;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3i;
import org.joml.Vector4L;
import org.joml.Vector4d;
import org.joml.Vector4f;
import org.joml.Vector4i;

/** The types of JOML that a property can hold. The processor finds this class by its name. */
@AdapterLibrary(
    structs = {
      AxisAngle4d.class,
      AxisAngle4f.class,
      Matrix2d.class,
      Matrix2f.class,
      Matrix3d.class,
      Matrix3f.class,
      Matrix3x2d.class,
      Matrix3x2f.class,
      Quaterniond.class,
      Quaternionf.class,
      Vector2L.class,
      Vector2d.class,
      Vector2f.class,
      Vector2i.class,
      Vector3L.class,
      Vector3d.class,
      Vector3f.class,
      Vector3i.class,
      Vector4L.class,
      Vector4d.class,
      Vector4f.class,
      Vector4i.class,
      Matrices.Cells4d.class,
      Matrices.Cells4f.class,
      Matrices.Cells4x3d.class,
      Matrices.Cells4x3f.class
    },
    adapters = {
      Matrices.OfMatrix4f.class,
      Matrices.OfMatrix4d.class,
      Matrices.OfMatrix4x3f.class,
      Matrices.OfMatrix4x3d.class,
      ReadOnlyViews.OfVector2fc.class,
      ReadOnlyViews.OfVector2dc.class,
      ReadOnlyViews.OfVector2ic.class,
      ReadOnlyViews.OfVector3fc.class,
      ReadOnlyViews.OfVector3dc.class,
      ReadOnlyViews.OfVector3ic.class,
      ReadOnlyViews.OfVector4fc.class,
      ReadOnlyViews.OfVector4dc.class,
      ReadOnlyViews.OfVector4ic.class,
      ReadOnlyViews.OfQuaternionfc.class,
      ReadOnlyViews.OfQuaterniondc.class,
      ReadOnlyViews.OfMatrix3fc.class,
      ReadOnlyViews.OfMatrix3dc.class
    })
public final class Library {
  private Library() {}
}
