package dev.statecast.gdx;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What travels of a polygon or a polyline: all but what it computes. */
public final class Outline {
  /** Each x and y, before the transformation. Null stands for none. */
  public float @Nullable [] vertices;

  /** The position. */
  public float x, y;

  /** What it is rotated and scaled about. */
  public float originX, originY;

  /** In degrees. */
  public float rotation;

  /** The scale. */
  public float scaleX = 1, scaleY = 1;

  /** With no vertices and no transformation. */
  public Outline() {}

  /** The vertices for a shape that holds these, which other shapes may share. */
  float[] verticesFor(float[] current) {
    if (vertices == null) {
      return current.length == 0 ? current : new float[0];
    }
    return Arrays.equals(current, vertices) ? current : vertices.clone();
  }
}
