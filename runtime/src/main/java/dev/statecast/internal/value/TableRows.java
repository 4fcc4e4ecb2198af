package dev.statecast.internal.value;

/**
 * The many rows of a layer's table. Most properties of a class never change after a spawn, so they
 * share the first stamp of each row. One gets a stamp of its own, in every row, when it first
 * changes in any.
 */
public abstract class TableRows extends Rows {
  private static final int SHARED = 0;

  /** Of the first 64 fields, those that have a stamp of their own, as bits. */
  private long separateFields;

  protected TableRows(Layout layout) {
    super(layout, 0);
    stampPlaces = new int[layout.fields.length];
    stampsPerRow = 1;
  }

  /** The highest of a row's stamps. */
  public final int latestStamp(int row) {
    int latest = 0;
    for (int at = row * stampsPerRow; at < (row + 1) * stampsPerRow; at++) {
      latest = Math.max(latest, stamps[at]);
    }
    return latest;
  }

  /** Which of some fields, given as bits, have been set in a row. */
  public final long setAmong(long fields, int row) {
    int first = row * stampsPerRow;
    long set = stamps[first + SHARED] == 0 ? fields & separateFields : fields;
    for (long rest = fields & separateFields; rest != 0; rest &= rest - 1) {
      if (stamps[first + stampPlaces[Long.numberOfTrailingZeros(rest)]] == 0) {
        set &= ~Long.lowestOneBit(rest);
      }
    }
    return set;
  }

  /** Gives every field a stamp of its own, as rows need whose values come one by one. */
  public final void separateStamps() {
    for (int index = 0; stampsPerRow <= stampPlaces.length; index++) {
      ownPlace(index);
    }
  }

  /** Stamps one field in those of the rows whose mask has its bit. */
  public final void stampColumn(int index, int[] rows, long[] masks, int count, int stamp) {
    long bit = 1L << index;
    if (stampPlaces[index] == SHARED && haveSharedStamp(rows, masks, count, bit, stamp)) {
      return;
    }
    int place = ownPlace(index);
    int[] all = stamps;
    int width = stampsPerRow;
    for (int i = 0; i < count; i++) {
      if ((masks[i] & bit) != 0) {
        all[rows[i] * width + place] = stamp;
      }
    }
  }

  /**
   * If nothing is set in these rows, stamps some fields in all of them, so that those can share the
   * stamp once they are stored. Returns whether it has.
   */
  public final boolean stampFirstValues(long fields, int[] rows, int count, int stamp) {
    for (int i = 0; i < count; i++) {
      if (rows[i] == PackedColumns.NO_ROW || latestStamp(rows[i]) != 0) {
        return false;
      }
    }
    for (int index = 0; index < stampPlaces.length; index++) {
      if (index >= Long.SIZE || (fields >>> index & 1) == 0) {
        ownPlace(index);
      }
    }
    for (int i = 0; i < count; i++) {
      stamps[rows[i] * stampsPerRow + SHARED] = stamp;
    }
    for (long rest = fields; rest != 0; rest &= rest - 1) {
      int index = Long.numberOfTrailingZeros(rest);
      for (int i = 0; stampPlaces[index] != SHARED && i < count; i++) {
        stamps[rows[i] * stampsPerRow + stampPlaces[index]] = stamp;
      }
    }
    return true;
  }

  /** Stamps a field in several rows, and sets its bit for those that did not have the stamp. */
  public final void claimColumn(Field field, int[] rows, int count, long[] changed, int stamp) {
    int place = ownPlace(field.index);
    int[] all = stamps;
    int width = stampsPerRow;
    long bit = 1L << field.index;
    for (int i = 0; i < count; i++) {
      if (rows[i] != PackedColumns.NO_ROW) {
        int at = rows[i] * width + place;
        changed[i] |= all[at] == stamp ? 0 : bit;
        all[at] = stamp;
      }
    }
  }

  /** Whether a field has changed in any row since that row was new. */
  public final boolean hasOwnStamp(Field field) {
    return stampPlaces[field.index] != SHARED;
  }

  /** Whether {@link #destination} is these rows themselves, for every row. */
  protected abstract boolean isDestination(Field field);

  @Override
  public final void putStamp(int row, Field field, int stamp) {
    if (stamp(row, field) != stamp) {
      int place = ownPlace(field.index);
      stamps[row * stampsPerRow + place] = stamp;
    }
  }

  /** Stores a one-word field of several rows, and leaves their stamps alone. */
  final void scatter(Field field, int[] rows, int count, int[] values) {
    int[] all = words;
    int width = layout.wordsPerRow;
    int offset = field.offset;
    for (int i = 0; i < count; i++) {
      all[rows[i] * width + offset] = values[i];
    }
  }

  /** Stores a one-word field of several rows, and sets its bit for those that change. */
  final void scatter(Field field, int[] rows, int count, int[] values, long[] changed, int stamp) {
    int[] allWords = words;
    int wordWidth = layout.wordsPerRow;
    int offset = field.offset;
    long bit = 1L << field.index;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (row == PackedColumns.NO_ROW) {
        continue;
      }
      int word = row * wordWidth + offset;
      int before = stamp(row, field);
      if (before == stamp) {
        changed[i] |= allWords[word] == values[i] ? 0 : bit;
        allWords[word] = values[i];
      } else if (allWords[word] != values[i] || before == 0) {
        allWords[word] = values[i];
        int place = ownPlace(field.index);
        stamps[row * stampsPerRow + place] = stamp;
        changed[i] |= bit;
      }
    }
  }

  private boolean haveSharedStamp(int[] rows, long[] masks, int count, long bit, int stamp) {
    for (int i = 0; i < count; i++) {
      if ((masks[i] & bit) != 0 && stamps[rows[i] * stampsPerRow + SHARED] != stamp) {
        return false;
      }
    }
    return true;
  }

  private int ownPlace(int index) {
    if (stampPlaces[index] == SHARED) {
      int width = stampsPerRow;
      int[] wider = new int[Math.multiplyExact(stamps.length / width, width + 1)];
      for (int row = 0; row < size; row++) {
        System.arraycopy(stamps, row * width, wider, row * (width + 1), width);
        wider[row * (width + 1) + width] = stamps[row * width + SHARED];
      }
      stamps = wider;
      stampPlaces[index] = stampsPerRow++;
      separateFields |= index < Long.SIZE ? 1L << index : 0;
    }
    return stampPlaces[index];
  }
}
