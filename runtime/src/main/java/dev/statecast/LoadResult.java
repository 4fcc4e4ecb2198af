package dev.statecast;

import dev.statecast.internal.save.Batch;
import java.util.Collections;
import java.util.List;

/** The actors that a load spawned, and what it had no place for. */
public final class LoadResult {
  private final List<Object> actors;
  private final List<Object> roots;
  private final List<Object> hidden;
  private final List<String> skipped;

  LoadResult(Batch batch) {
    actors = Collections.unmodifiableList(batch.actors);
    roots = Collections.unmodifiableList(batch.roots);
    hidden = Collections.unmodifiableList(batch.hidden);
    skipped = Collections.unmodifiableList(batch.skipped());
  }

  /**
   * The only root, as a save of one actor has.
   *
   * @throws IllegalStateException if there is not exactly one, or it is of another class
   */
  public <T> T root(Class<T> type) {
    if (roots.size() != 1 || !type.isInstance(roots.get(0))) {
      throw new IllegalStateException(
          "expected one "
              + type.getName()
              + " as the root, but the load has "
              + (roots.size() == 1 ? "a " + roots.get(0).getClass().getName() : roots.size())
              + (skipped.isEmpty() ? "" : "; it skipped " + skipped));
    }
    return type.cast(roots.get(0));
  }

  /** The actors that have no parent. */
  public List<Object> roots() {
    return roots;
  }

  /** Every actor, each parent before its children. */
  public List<Object> actors() {
    return actors;
  }

  /**
   * The actors that were secret when saved, by a class or a property that is gone, or by a parent
   * whose latest copy in a cluster's saves lacks them. They stay as secret, in later saves too,
   * until {@link World#reveal}.
   */
  public List<Object> hidden() {
    return hidden;
  }

  /** What today's classes have no place for, in words for people. Empty if nothing was lost. */
  public List<String> skipped() {
    return skipped;
  }
}
