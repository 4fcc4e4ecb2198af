package dev.statecast.adapters.com.badlogic.gdx;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Affine2;
import com.badlogic.gdx.math.Circle;
import com.badlogic.gdx.math.Ellipse;
import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.GridPoint3;
import com.badlogic.gdx.math.Plane;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.Vector4;
import com.badlogic.gdx.math.collision.Ray;
import com.badlogic.gdx.math.collision.Segment;
import com.badlogic.gdx.math.collision.Sphere;
import dev.statecast.annotations.AdapterLibrary;
import dev.statecast.gdx.Geometry;
import dev.statecast.gdx.Items;
import dev.statecast.gdx.Matrices;
import dev.statecast.gdx.ObjectArrays;
import dev.statecast.gdx.ObjectMaps;
import dev.statecast.gdx.Outline;
import dev.statecast.gdx.PrimitiveArrays;
import dev.statecast.gdx.PrimitiveMaps;
import dev.statecast.gdx.Sets;

/** The types of libGDX that a property can hold. The processor finds this class by its name. */
@AdapterLibrary(
    structs = {
      Affine2.class,
      Circle.class,
      Color.class,
      Ellipse.class,
      GridPoint2.class,
      GridPoint3.class,
      Plane.class,
      Quaternion.class,
      Ray.class,
      Rectangle.class,
      Segment.class,
      Sphere.class,
      Vector2.class,
      Vector3.class,
      Vector4.class,
      Geometry.Corners.class,
      Items.class,
      Matrices.Cells3.class,
      Matrices.Cells4.class,
      Outline.class
    },
    adapters = {
      Geometry.OfPolygon.class,
      Geometry.OfPolyline.class,
      Geometry.OfBoundingBox.class,
      Matrices.OfMatrix3.class,
      Matrices.OfMatrix4.class,
      ObjectArrays.OfArray.class,
      ObjectArrays.OfSnapshotArray.class,
      ObjectArrays.OfDelayedRemovalArray.class,
      ObjectArrays.OfQueue.class,
      ObjectMaps.OfObjectMap.class,
      ObjectMaps.OfOrderedMap.class,
      ObjectMaps.OfIdentityMap.class,
      ObjectMaps.OfArrayMap.class,
      PrimitiveArrays.OfBoolean.class,
      PrimitiveArrays.OfByte.class,
      PrimitiveArrays.OfChar.class,
      PrimitiveArrays.OfShort.class,
      PrimitiveArrays.OfInt.class,
      PrimitiveArrays.OfLong.class,
      PrimitiveArrays.OfFloat.class,
      PrimitiveArrays.OfLongQueue.class,
      PrimitiveArrays.OfBits.class,
      PrimitiveMaps.OfIntMap.class,
      PrimitiveMaps.OfLongMap.class,
      PrimitiveMaps.OfIntIntMap.class,
      PrimitiveMaps.OfIntFloatMap.class,
      PrimitiveMaps.OfObjectIntMap.class,
      PrimitiveMaps.OfObjectLongMap.class,
      PrimitiveMaps.OfObjectFloatMap.class,
      Sets.OfObjectSet.class,
      Sets.OfOrderedSet.class,
      Sets.OfIntSet.class
    })
public final class Library {
  private Library() {}
}
