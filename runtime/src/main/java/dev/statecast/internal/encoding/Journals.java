package dev.statecast.internal.encoding;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each channel's changes since the last send, already in each encoding that a subscriber
 * wants. A diff writes each row here while it is in the cache, which is several times cheaper than
 * finding it again by its stamps. It is only a shortcut for subscribers that are up to date: when a
 * journal has missed a change, the stamps serve.
 */
public final class Journals {
  /** A channel's journals, by the version of their encoding. */
  private static final Attachments.Key<@Nullable Journal[]> KEY = new Attachments.Key<>();

  public final Encodings encodings;
  private final Environment env;
  private final List<Journal> unfinished = new ArrayList<>();

  /** The channels whose next changes some subscriber will want at once. */
  private final List<ChannelState> wanted = new ArrayList<>();

  public Journals(Environment env, Encodings encodings) {
    this.env = env;
    this.encodings = encodings;
  }

  public Journal of(ChannelState channel, StateEncoding encoding) {
    @Nullable Journal[] journals = channel.getOrCreate(KEY, () -> new Journal[Encodings.VERSIONS]);
    if (journals[encoding.version] == null) {
      journals[encoding.version] = new Journal(encoding.newWriter());
    }
    return journals[encoding.version];
  }

  public void want(ChannelState channel, StateEncoding encoding) {
    if (channel.wantedEncodings == 0) {
      wanted.add(channel);
    }
    channel.wantedEncodings |= encoding.bit();
  }

  /** Ends a send, and starts the journals that are wanted afresh. */
  public void restart() {
    for (int i = 0; i < wanted.size(); i++) {
      ChannelState channel = wanted.get(i);
      // None is made here, since a moving view passes many cells in which nothing changes.
      @Nullable Journal[] journals = channel.get(KEY);
      for (int version = 0; journals != null && version < journals.length; version++) {
        if (journals[version] != null) {
          journals[version].changes.reset();
        }
      }
      channel.journalStart = env.context.stamp;
      channel.journalEncodings = channel.wantedEncodings;
      channel.wantedEncodings = 0;
    }
    wanted.clear();
  }

  /** Adds the same properties of some rows, whose NetIds have one connection id. */
  public void record(
      ChannelState channel, LayerTable table, int[] rows, int from, int to, long properties) {
    for (StateEncoding encoding : encodings.all) {
      if (hasAllAfter(env.sentStamp, channel, encoding)) {
        Journal journal = of(channel, encoding);
        journal.writer.addRows(journal.changes, table, rows, from, to, properties, env.sentStamp);
        if (!journal.isUnfinished) {
          journal.isUnfinished = true;
          unfinished.add(journal);
        }
      }
    }
  }

  /** Ends a diff, after which rows may move. */
  public void finish() {
    for (int i = 0; i < unfinished.size(); i++) {
      Journal journal = unfinished.get(i);
      journal.writer.finish(journal.changes);
      journal.isUnfinished = false;
    }
    unfinished.clear();
  }

  public boolean hasAllAfter(int stamp, ChannelState channel, StateEncoding encoding) {
    boolean isKept = (channel.journalEncodings & encoding.bit()) != 0;
    return isKept && stamp != 0 && stamp == env.sentStamp && stamp == channel.journalStart;
  }

  /** What has been encoded of one channel in one encoding, for its subscribers to share. */
  public static final class Journal {
    /** The changes since the last send. */
    public final WireWriter changes = new WireWriter();

    public final SharedUpdates shared = new SharedUpdates();
    final StateWriter writer;

    /** Whether the writer may hold rows that are not in {@link #changes} yet. */
    boolean isUnfinished;

    Journal(StateWriter writer) {
      this.writer = writer;
    }
  }
}
