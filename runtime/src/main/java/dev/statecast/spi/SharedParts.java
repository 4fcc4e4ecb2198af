package dev.statecast.spi;

import java.util.Arrays;

/** The stretches of one frame that are shared channel updates, in their order. It is reused. */
public final class SharedParts {
  private static final int WIDTH = 4;

  private long[] values = new long[WIDTH];
  private int count;
  private boolean common;

  /** No parts. */
  public SharedParts() {}

  public void clear() {
    count = 0;
    common = false;
  }

  /**
   * Adds the next part.
   *
   * @param group stands for the subscribers that usually get the same update, tick after tick
   * @param variant within a group, equal only for the same bytes of the same tick
   */
  public void add(long group, long variant, int offset, int length) {
    int at = count++ * WIDTH;
    if (at == values.length) {
      values = Arrays.copyOf(values, 2 * at);
    }
    values[at] = group;
    values[at + 1] = variant;
    values[at + 2] = offset;
    values[at + 3] = length;
  }

  /**
   * Says which bytes are the frame's updates and calls. The rest must be the same for all peers.
   */
  public void setBody(int start, int end) {
    common = count == 1 && offset(0) == start && length(0) == end - start;
  }

  /** Whether the frame has one part, and nothing that the part's other takers may not see. */
  public boolean isCommon() {
    return common;
  }

  public int count() {
    return count;
  }

  public long group(int index) {
    return values[index * WIDTH];
  }

  public long variant(int index) {
    return values[index * WIDTH + 1];
  }

  public int offset(int index) {
    return (int) values[index * WIDTH + 2];
  }

  public int length(int index) {
    return (int) values[index * WIDTH + 3];
  }
}
