package dev.statecast.internal.value;

import dev.statecast.internal.wire.MalformedException;

/**
 * How much heap decoding may take, as {@link HeapSize} estimates it. Codecs charge it before they
 * allocate, and nothing is given back for a value that is replaced. It starts with no limit.
 */
public final class HeapBudget {
  private long limit = Long.MAX_VALUE;
  private String setting = "";
  private long charged;

  /**
   * Starts again from nothing charged.
   *
   * @param setting names the limit in the error, as in {@code Limits.maxNesting}
   */
  public void reset(long limit, String setting) {
    this.limit = limit;
    this.setting = setting;
    charged = 0;
  }

  public long charged() {
    return charged;
  }

  /**
   * Counts bytes that are about to be allocated.
   *
   * @param what names the value in the error
   * @throws MalformedException if the bytes are more than is left
   */
  public void charge(long bytes, String what) {
    if (bytes > limit - charged) {
      throw new MalformedException(
          what + " takes decoded values past the limit of " + limit + " bytes (" + setting + ")");
    }
    charged += bytes;
  }
}
