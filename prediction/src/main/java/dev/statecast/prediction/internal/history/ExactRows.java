package dev.statecast.prediction.internal.history;

import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.spi.Table;
import org.jspecify.annotations.Nullable;

/**
 * Unrounded copies of one layer of some actors. It poses as their table, because the generated diff
 * then copies them all in one tight loop.
 */
public class ExactRows extends Rows implements Table<Object> {
  private static final Object[] NO_ACTORS = {};

  private final ClassModel layer;
  private final RowCursor general;
  private final KeptCursor writer;
  private final boolean wordsOnly;
  private Object[] actors = NO_ACTORS;
  private int first;
  private int end;
  private @Nullable Throwable failure;

  @SuppressWarnings("this-escape") // The cursors only keep the reference.
  protected ExactRows(ClassModel layer, Context context, boolean wordsOnly) {
    super(layer.layout, 0);
    this.layer = layer;
    this.wordsOnly = wordsOnly;
    general = RowCursor.of(this, context);
    writer = new KeptCursor(this, context);
  }

  /** The actor of each row, in an array of their own class, which generated code needs. */
  public final void setActors(Object[] actors) {
    this.actors = actors;
  }

  /** Copies all that it can, and then throws what a getter or an adapter has thrown first. */
  public final void copy(int firstRow, int endRow) throws Throwable {
    first = firstRow;
    end = endRow;
    layer.layer.diff(this);
    Throwable thrown = failure;
    if (thrown != null) {
      failure = null;
      throw thrown;
    }
  }

  /** Gives a row's actor one of the row's values. */
  void write(int row, Field field) {
    writer.write(row, field, actors[row], layer.layer);
  }

  @Override
  public int first() {
    return first;
  }

  @Override
  public int end() {
    return end;
  }

  @Override
  public Object[] actors() {
    return actors;
  }

  @Override
  public @Nullable Object[] objects() {
    return objects;
  }

  @Override
  public float kept(float value, double precision) {
    return value;
  }

  @Override
  public double kept(double value, double precision) {
    return value;
  }

  @Override
  public long diff(int row, int property) {
    if (wordsOnly && layout.fields[property].words == 0) {
      return 0;
    }
    try {
      layer.layer.read(actors[row], property, general.at(row));
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
      failure = failure != null ? failure : thrown;
    }
    return 0;
  }

  @Override
  public long diffReference(int row, int property, @Nullable Object target) {
    return diff(row, property);
  }

  @Override
  public void changed(int row, long properties) {}

  @Override
  public void changed(int row, int first, long properties) {}
}
