package dev.statecast.tests.types;

import dev.statecast.annotations.Adapter;

/** A game's generic value class, and its adapter. */
public final class GenericValues {
  private GenericValues() {}

  public static final class Range<T> {
    T low;
    T high;
  }

  public record Ends<T>(T low, T high) {}

  public static final class RangeAdapter<T> implements Adapter<Range<T>, Ends<T>> {
    @Override
    public Ends<T> toWire(Range<T> value, Ends<T> reuse) {
      boolean same = reuse != null && reuse.low() == value.low && reuse.high() == value.high;
      return same ? reuse : new Ends<>(value.low, value.high);
    }

    @Override
    public Range<T> fromWire(Ends<T> wire, Range<T> reuse) {
      Range<T> range = reuse != null ? reuse : new Range<>();
      range.low = wire.low();
      range.high = wire.high();
      return range;
    }
  }
}
