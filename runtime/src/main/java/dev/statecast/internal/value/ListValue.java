package dev.statecast.internal.value;

/** A stored list or array: one row per slot. */
public final class ListValue extends Rows {
  public final Field element;

  /** A subscriber that is behind this stamp is sent the whole list; 0 if only changes are held. */
  int completeStamp;

  ListValue(Layout layout, Context context) {
    super(layout, 0);
    element = layout.fields[0];
    completeStamp = context.keepsPartial ? 0 : context.stamp;
  }

  @Override
  public boolean isComplete() {
    return completeStamp != 0;
  }

  /** Sets the size, before every slot is filled. */
  public void beginWhole(int newSize, Context context) {
    if (completeStamp == 0) {
      completeStamp = context.stamp;
    }
    setSize(newSize, context);
  }

  void setSize(int newSize, Context context) {
    if (newSize != size) {
      context.undo.size(this, newSize);
      resize(newSize);
      context.changes++;
    }
  }

  @Override
  public void age(int by) {
    super.age(by);
    completeStamp = Stamps.aged(completeStamp, by);
  }
}
