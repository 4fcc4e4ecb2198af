package dev.statecast.internal.model;

import dev.statecast.internal.schema.WireType.Kind;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Precision;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One number in each actor of a class that can be sent as a delta: a property that all observers
 * follow, or a field of one that is a small struct of numbers, such as a vector. A delta is the
 * difference of two <i>codes</i>, which are ints that lie close together when the values do.
 */
public final class NumberColumn {
  /** Stands for a value that has no code, or is not known. */
  public static final int NO_CODE = Integer.MIN_VALUE;

  /** As in a 4 by 4 matrix. */
  public static final int MAX_PER_PROPERTY = 16;

  private static final int MAX_NESTING = 3;

  /** Its place in {@link ClassModel#numbers}. */
  public final int index;

  public final ClassModel layer;
  public final Field property;

  /** The field that has the number; {@link #property} itself unless that is a struct. */
  public final Field leaf;

  /** The struct fields that lead to the leaf, from the property on. */
  private final Field[] structs;

  /** The steps in one unit, or 0 if it has no precision. */
  private final double scale;

  private final boolean isExactFloat;

  private NumberColumn(int index, ClassModel layer, List<Field> path) {
    this.index = index;
    this.layer = layer;
    property = path.get(0);
    leaf = path.get(path.size() - 1);
    structs = path.subList(0, path.size() - 1).toArray(new Field[0]);
    scale = leaf.precision == 0 ? 0 : 1 / leaf.precision;
    isExactFloat = leaf.isFloat && scale == 0;
  }

  /** By layer, property and field. */
  static NumberColumn[] allOf(LayerView[] views) {
    List<NumberColumn> all = new ArrayList<>();
    for (LayerView view : views) {
      for (Field property : view.publicFields) {
        List<List<Field>> paths = new ArrayList<>();
        if (view.layer.layout.fields.length <= Long.SIZE && findLeaves(List.of(property), paths)) {
          paths.forEach(path -> all.add(new NumberColumn(all.size(), view.layer, path)));
        }
      }
    }
    return all.toArray(new NumberColumn[0]);
  }

  /** Returns false if there are too many, or the value has anything else. */
  private static boolean findLeaves(List<Field> path, List<List<Field>> found) {
    Field last = path.get(path.size() - 1);
    if (last.words > 0) {
      found.add(path);
      // An exact double's delta would be nearly as long as the double.
      return found.size() <= MAX_PER_PROPERTY
          && (last.type.kind() != Kind.DOUBLE || last.precision != 0);
    } else if (last.type.kind() != Kind.STRUCT || path.size() > MAX_NESTING) {
      return false;
    }
    Field[] fields = ((CompositeCodec<?>) last.codec).layout().fields;
    for (Field field : fields) {
      List<Field> longer = new ArrayList<>(path);
      longer.add(field);
      if (!findLeaves(longer, found)) {
        return false;
      }
    }
    return fields.length > 0;
  }

  public boolean isInStruct() {
    return structs.length > 0;
  }

  /** The row of the struct that has the leaf, or null if that or one around it is null. */
  public @Nullable Rows struct(Rows layerRows, int row) {
    Rows struct = (Rows) layerRows.object(row, property);
    for (int i = 1; i < structs.length && struct != null; i++) {
      struct = (Rows) struct.object(0, structs[i]);
    }
    return struct;
  }

  /** The {@link #nearestCode} of this number in a row, or {@link #NO_CODE} in a null struct. */
  public int nearestCodeIn(Rows layerRows, int row) {
    if (!isInStruct()) {
      return nearestCode(layerRows.bits(row, leaf));
    }
    Rows struct = struct(layerRows, row);
    return struct == null ? NO_CODE : nearestCode(struct.bits(0, leaf));
  }

  /** Marks the structs of a property as changed now, down to the one that has the leaf. */
  public void touchStructs(Rows layerRows, int row, Context context) {
    Rows struct = (Rows) layerRows.object(row, property);
    for (int i = 1; struct != null; i++) {
      struct.builtIsCurrent = false;
      if (i == structs.length) {
        return;
      }
      struct.touch(0, structs[i], context);
      struct = (Rows) struct.object(0, structs[i]);
    }
  }

  /** The code that gives back exactly these bits, or {@link #NO_CODE}. */
  public int code(long bits) {
    int code = nearestCode(bits);
    return isExactFloat || bitsOf(code) == bits ? code : NO_CODE;
  }

  /** The code of a value once it is rounded, if it then has one. */
  public int nearestCode(long bits) {
    if (scale != 0) {
      double value =
          leaf.isFloat ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
      return (int) Math.rint(value * scale);
    }
    return leaf.isFloat ? inOrder((int) bits) : (int) bits;
  }

  /** The bits to store for a code. */
  public long bitsOf(int code) {
    if (scale != 0) {
      return Precision.fromSteps(code, leaf);
    }
    return leaf.isFloat ? inOrder(code) : code;
  }

  /** Makes the bits of floats rise with their values, across zero too. It is its own inverse. */
  private static int inOrder(int floatBits) {
    return floatBits ^ (floatBits >> 31 >>> 1);
  }
}
