package dev.statecast.generated;

/**
 * What generated code does for a <i>vector</i>: a record or a struct class of at most 64 fields,
 * which are all primitives.
 *
 * @param <T> the record or class
 */
public interface VectorDiff<T> {
  /**
   * Copies the fields into words, laid out as a table's row is, and returns a bit for each that
   * differed.
   */
  long diff(T value, int[] words);
}
