package dev.statecast.tests.types;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import dev.statecast.annotations.Adapter;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adapters for libGDX. Each fills the object that it is offered, so none makes garbage. */
public final class GdxAdapters {
  private GdxAdapters() {}

  @ReplicatedStruct
  public static final class Xy {
    float x;
    float y;
  }

  public static final class Vector2Adapter implements Adapter<Vector2, Xy> {
    @Override
    public Xy toWire(Vector2 value, Xy reuse) {
      Xy wire = reuse != null ? reuse : new Xy();
      wire.x = value.x;
      wire.y = value.y;
      return wire;
    }

    @Override
    public Vector2 fromWire(Xy wire, Vector2 reuse) {
      return (reuse != null ? reuse : new Vector2()).set(wire.x, wire.y);
    }
  }

  @ReplicatedStruct
  public static final class Xyz {
    float x;
    float y;
    float z;
  }

  public static final class Vector3Adapter implements Adapter<Vector3, Xyz> {
    @Override
    public Xyz toWire(Vector3 value, Xyz reuse) {
      Xyz wire = reuse != null ? reuse : new Xyz();
      wire.x = value.x;
      wire.y = value.y;
      wire.z = value.z;
      return wire;
    }

    @Override
    public Vector3 fromWire(Xyz wire, Vector3 reuse) {
      return (reuse != null ? reuse : new Vector3()).set(wire.x, wire.y, wire.z);
    }
  }

  @ReplicatedStruct
  public static final class Rgba {
    float r;
    float g;
    float b;
    float a;
  }

  public static final class ColorAdapter implements Adapter<Color, Rgba> {
    @Override
    public Rgba toWire(Color value, Rgba reuse) {
      Rgba wire = reuse != null ? reuse : new Rgba();
      wire.r = value.r;
      wire.g = value.g;
      wire.b = value.b;
      wire.a = value.a;
      return wire;
    }

    @Override
    public Color fromWire(Rgba wire, Color reuse) {
      return (reuse != null ? reuse : new Color()).set(wire.r, wire.g, wire.b, wire.a);
    }
  }

  public static final class ArrayAdapter<E> implements Adapter<Array<E>, List<E>> {
    @Override
    public List<E> toWire(Array<E> value, List<E> reuse) {
      List<E> wire = reuse != null ? reuse : new ArrayList<>();
      wire.clear();
      for (int i = 0; i < value.size; i++) {
        wire.add(value.get(i));
      }
      return wire;
    }

    @Override
    public Array<E> fromWire(List<E> wire, Array<E> reuse) {
      Array<E> value = reuse != null ? reuse : new Array<>();
      value.clear();
      for (int i = 0; i < wire.size(); i++) {
        value.add(wire.get(i));
      }
      return value;
    }
  }

  /** Allocates only when keys come or go: an {@code ObjectMap} reuses its iterators. */
  public static final class ObjectMapAdapter<K, V> implements Adapter<ObjectMap<K, V>, Map<K, V>> {
    @Override
    public Map<K, V> toWire(ObjectMap<K, V> value, Map<K, V> reuse) {
      Map<K, V> wire = reuse != null ? reuse : new HashMap<>();
      for (ObjectMap.Entry<K, V> entry : value) {
        wire.put(entry.key, entry.value);
      }
      if (wire.size() > value.size) {
        wire.keySet().removeIf(key -> !value.containsKey(key));
      }
      return wire;
    }

    @Override
    public ObjectMap<K, V> fromWire(Map<K, V> wire, ObjectMap<K, V> reuse) {
      ObjectMap<K, V> value = reuse != null ? reuse : new ObjectMap<>();
      for (ObjectMap.Keys<K> keys = value.keys(); keys.hasNext(); ) {
        K key = keys.next();
        if (wire.containsKey(key)) {
          value.put(key, wire.get(key));
        } else {
          keys.remove();
        }
      }
      if (value.size < wire.size()) {
        wire.forEach(value::put);
      }
      return value;
    }
  }
}
