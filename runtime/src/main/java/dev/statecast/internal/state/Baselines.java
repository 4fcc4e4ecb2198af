package dev.statecast.internal.state;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.model.NumberColumn;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * For each number in the awake rows of a table, the code that a diff last published. A peer that
 * has had every send holds that value, so the next change can go to it as a delta. Whenever that is
 * in doubt the code is forgotten, and the next change goes whole.
 */
public final class Baselines {
  private static final int NO_CODE = NumberColumn.NO_CODE;

  /** One number's codes, and its deltas in the current diff. */
  public static final class Column {
    public final NumberColumn number;
    public int[] rows = new int[0];
    public int[] deltas = new int[0];
    public int count;

    /** By row. It has no room until the number changes in some actor, as most never do. */
    private int[] codes = new int[0];

    Column(NumberColumn number) {
      this.number = number;
    }

    public boolean hasSameRows(Column other) {
      if (count != other.count) {
        return false;
      }
      int[] own = rows;
      int[] others = other.rows;
      int differing = 0;
      for (int i = 0, end = count; i < end; i++) {
        differing |= own[i] ^ others[i];
      }
      return differing == 0;
    }

    private void reserve(int rowCount, int moreDeltas) {
      if (codes.length < rowCount) {
        int before = codes.length;
        codes = Arrays.copyOf(codes, Growth.after(before, rowCount));
        Arrays.fill(codes, before, codes.length, NO_CODE);
      }
      if (rows.length < count + moreDeltas) {
        rows = Arrays.copyOf(rows, Growth.after(rows.length, count + moreDeltas));
        deltas = Arrays.copyOf(deltas, rows.length);
      }
    }
  }

  /** As in {@link ClassModel#numbers}. */
  public final Column[] columns;

  /** Whether a column may have deltas. Whoever takes them clears it. */
  public boolean hasDeltas;

  /** By depth and property, the index of its first column, and after the last that of the next. */
  private final int[][] firstColumns;

  private final List<Column> used = new ArrayList<>();
  private final int[] structCodes = new int[NumberColumn.MAX_PER_PROPERTY];

  Baselines(ClassModel model) {
    columns = Arrays.stream(model.numbers).map(Column::new).toArray(Column[]::new);
    firstColumns = new int[model.views.length][];
    int next = 0;
    for (LayerView view : model.views) {
      Field[] fields = view.layer.layout.fields;
      int[] firsts = new int[fields.length + 1];
      for (Field field : fields) {
        firsts[field.index] = next;
        while (next < columns.length && columns[next].number.property == field) {
          next++;
        }
      }
      firsts[fields.length] = next;
      firstColumns[view.layer.depth] = firsts;
    }
  }

  /**
   * Turns a batch's changes into deltas, and returns whether any are left that must go whole.
   *
   * @param whole has only zeros, and gets the bits of those that are left, beside the masks
   */
  public boolean advance(LayerTable layer, ChangedRows changed, long[] whole) {
    boolean hasWhole = false;
    int[] firsts = firstColumns[layer.model.depth];
    long withoutCodes = 0;
    for (long rest = changed.anyMask(); rest != 0; rest &= rest - 1) {
      int property = Long.numberOfTrailingZeros(rest);
      int first = firsts[property];
      int end = firsts[property + 1];
      if (first == end || !layer.hasOwnStamp(layer.layout.fields[property])) {
        withoutCodes |= 1L << property;
        continue;
      }
      for (int i = first; i < end; i++) {
        if (columns[i].codes.length == 0) {
          used.add(columns[i]);
        }
        columns[i].reserve(layer.table.awake(), changed.count);
      }
      if (columns[first].number.isInStruct()) {
        hasWhole |= advanceStruct(first, end, layer, changed, whole, 1L << property);
      } else {
        hasWhole |= advance(columns[first], layer, changed, whole, 1L << property);
      }
    }
    for (int i = 0; withoutCodes != 0 && i < changed.count; i++) {
      whole[i] |= changed.masks[i] & withoutCodes;
    }
    return hasWhole || withoutCodes != 0;
  }

  private static boolean advance(
      Column column, LayerTable layer, ChangedRows changed, long[] whole, long bit) {
    NumberColumn number = column.number;
    boolean isOneWord = number.leaf.words == 1;
    int[] words = layer.words();
    int width = layer.layout.wordsPerRow;
    int offset = number.leaf.offset;
    int[] codes = column.codes;
    int[] rows = column.rows;
    int[] deltas = column.deltas;
    int count = column.count;
    long[] masks = changed.masks;
    int[] changedRows = changed.rows;
    boolean hasWhole = false;
    for (int i = 0, end = changed.count; i < end; i++) {
      if ((masks[i] & bit) != 0) {
        int row = changedRows[i];
        int before = codes[row];
        int code =
            isOneWord
                ? number.code(words[row * width + offset])
                : number.code(layer.bits(row, number.leaf));
        codes[row] = code;
        if (before == NO_CODE || code == NO_CODE) {
          whole[i] |= bit;
          hasWhole = true;
        } else {
          rows[count] = row;
          deltas[count++] = code - before;
        }
      }
    }
    column.count = count;
    return hasWhole;
  }

  /** A struct goes whole unless all of its numbers have codes, as it may have been null. */
  private boolean advanceStruct(
      int first, int end, LayerTable layer, ChangedRows changed, long[] whole, long bit) {
    boolean hasWhole = false;
    for (int i = 0; i < changed.count; i++) {
      if ((changed.masks[i] & bit) == 0) {
        continue;
      }
      int row = changed.rows[i];
      boolean isWhole = false;
      for (int index = first; index < end; index++) {
        NumberColumn number = columns[index].number;
        Rows struct = number.struct(layer, row);
        int code = struct == null ? NO_CODE : number.code(struct.bits(0, number.leaf));
        structCodes[index - first] = code;
        isWhole |= code == NO_CODE || columns[index].codes[row] == NO_CODE;
      }
      whole[i] |= isWhole ? bit : 0;
      hasWhole |= isWhole;
      for (int index = first; index < end; index++) {
        Column column = columns[index];
        int code = structCodes[index - first];
        if (!isWhole && code != column.codes[row]) {
          column.rows[column.count] = row;
          column.deltas[column.count++] = code - column.codes[row];
        }
        column.codes[row] = code;
      }
    }
    return hasWhole;
  }

  /** Has the next change of each of a row's numbers sent whole. */
  public void forget(int row) {
    for (int i = 0; i < used.size(); i++) {
      int[] codes = used.get(i).codes;
      if (row < codes.length) {
        codes[row] = NO_CODE;
      }
    }
  }

  void swap(int a, int b) {
    for (int i = 0; i < used.size(); i++) {
      int[] codes = used.get(i).codes;
      if (Math.max(a, b) < codes.length) {
        Rows.swapRange(codes, 1, a, b);
      } else if (Math.min(a, b) < codes.length) {
        codes[Math.min(a, b)] = NO_CODE;
      }
    }
  }
}
