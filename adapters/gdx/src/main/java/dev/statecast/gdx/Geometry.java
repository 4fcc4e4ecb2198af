package dev.statecast.gdx;

import com.badlogic.gdx.math.Polygon;
import com.badlogic.gdx.math.Polyline;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import dev.statecast.annotations.Adapter;
import org.jspecify.annotations.Nullable;

/** Adapters for libGDX's shapes that keep derived fields. */
public final class Geometry {
  private Geometry() {}

  /** For {@link Polygon}. */
  public static final class OfPolygon implements Adapter<Polygon, Outline> {
    @Override
    public Outline toWire(Polygon value, @Nullable Outline reuse) {
      Outline wire = reuse != null ? reuse : new Outline();
      wire.vertices = value.getVertices();
      wire.x = value.getX();
      wire.y = value.getY();
      wire.originX = value.getOriginX();
      wire.originY = value.getOriginY();
      wire.rotation = value.getRotation();
      wire.scaleX = value.getScaleX();
      wire.scaleY = value.getScaleY();
      return wire;
    }

    @Override
    public Polygon fromWire(Outline wire, @Nullable Polygon reuse) {
      Polygon shape = reuse != null ? reuse : new Polygon();
      float[] vertices = wire.verticesFor(shape.getVertices());
      if (vertices.length == 0 && shape.getVertices().length > 0) {
        // It refuses to be left without vertices, so it shrinks to a point unless it is replaced.
        shape.setVertices(new float[6]);
        shape = new Polygon();
      } else if (vertices != shape.getVertices()) {
        shape.setVertices(vertices);
      }
      shape.setPosition(wire.x, wire.y);
      shape.setOrigin(wire.originX, wire.originY);
      shape.setRotation(wire.rotation);
      shape.setScale(wire.scaleX, wire.scaleY);
      return shape;
    }
  }

  /** For {@link Polyline}. */
  public static final class OfPolyline implements Adapter<Polyline, Outline> {
    @Override
    public Outline toWire(Polyline value, @Nullable Outline reuse) {
      Outline wire = reuse != null ? reuse : new Outline();
      wire.vertices = value.getVertices();
      wire.x = value.getX();
      wire.y = value.getY();
      wire.originX = value.getOriginX();
      wire.originY = value.getOriginY();
      wire.rotation = value.getRotation();
      wire.scaleX = value.getScaleX();
      wire.scaleY = value.getScaleY();
      return wire;
    }

    @Override
    public Polyline fromWire(Outline wire, @Nullable Polyline reuse) {
      Polyline shape = reuse != null ? reuse : new Polyline();
      float[] vertices = wire.verticesFor(shape.getVertices());
      if (vertices.length == 0 && shape.getVertices().length > 0) {
        // It refuses to be left without vertices, so it shrinks to a point unless it is replaced.
        shape.setVertices(new float[4]);
        shape = new Polyline();
      } else if (vertices != shape.getVertices()) {
        shape.setVertices(vertices);
      }
      shape.setPosition(wire.x, wire.y);
      shape.setOrigin(wire.originX, wire.originY);
      shape.setRotation(wire.rotation);
      shape.setScale(wire.scaleX, wire.scaleY);
      shape.calculateLength();
      return shape;
    }
  }

  /** What travels of a {@link BoundingBox}. */
  public static final class Corners {
    /** The lowest corner. */
    public final Vector3 min = new Vector3();

    /** The highest corner. */
    public final Vector3 max = new Vector3();

    /** Both at the origin. */
    public Corners() {}
  }

  /** For {@link BoundingBox}. */
  public static final class OfBoundingBox implements Adapter<BoundingBox, Corners> {
    @Override
    public Corners toWire(BoundingBox value, @Nullable Corners reuse) {
      Corners wire = reuse != null ? reuse : new Corners();
      wire.min.set(value.min);
      wire.max.set(value.max);
      return wire;
    }

    @Override
    public BoundingBox fromWire(Corners wire, @Nullable BoundingBox reuse) {
      BoundingBox box = (reuse != null ? reuse : new BoundingBox()).inf();
      // An infinite box has no centre. For any other, set() finds that but may swap the corners.
      if (!(box.min.equals(wire.min) && box.max.equals(wire.max))) {
        box.set(wire.min, wire.max);
        box.min.set(wire.min);
        box.max.set(wire.max);
      }
      return box;
    }
  }
}
