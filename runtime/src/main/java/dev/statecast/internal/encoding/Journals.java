package dev.statecast.internal.encoding;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ChangedRows;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each channel's changes since the last send, already in each encoding that a subscriber
 * wants. A diff writes each row here while it is in the cache, which is several times cheaper than
 * finding it again by its stamps. It is only a shortcut for subscribers that are up to date: for
 * the others, and for a change that no diff has found, the stamps serve.
 */
public final class Journals {
  /** A channel's journals, by the index of their encoding. */
  private static final Attachments.Key<@Nullable Journal[]> KEY = new Attachments.Key<>();

  public final Encodings encodings;
  public final DeltaJournal deltas;
  private final Environment env;
  private final List<Journal> unfinished = new ArrayList<>();

  /** The channels whose next changes some subscriber will want at once. */
  private final List<ChannelState> wanted = new ArrayList<>();

  /** Beside the masks of the current batch, the properties for which no deltas stand. */
  private long[] whole = new long[0];

  private int wholeCount;
  private boolean hasWhole;

  /** The last send before the last diff. */
  private int diffedSince = -1;

  /**
   * Whether there have been several diffs since, as when a peer was closed. A later one's deltas
   * have another base, and its values may not reach every journal that has an earlier one's.
   */
  private boolean isSpoilt;

  public Journals(Environment env, Encodings encodings, Channels channels) {
    this.env = env;
    this.encodings = encodings;
    deltas = new DeltaJournal(env, channels, encodings.all[1]);
  }

  public Journal of(ChannelState channel, StateEncoding encoding) {
    @Nullable Journal[] journals =
        channel.getOrCreate(KEY, () -> new Journal[encodings.all.length]);
    if (journals[encoding.index] == null) {
      journals[encoding.index] = new Journal(encoding.newWriter());
    }
    return journals[encoding.index];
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
      if (channel.hasWholeChanges) {
        empty(channel);
      }
      channel.journalStart = env.context.stamp;
      channel.journalEncodings = channel.wantedEncodings;
      channel.wantedEncodings = 0;
    }
    wanted.clear();
  }

  private static void empty(ChannelState channel) {
    channel.unjournaled.clear();
    channel.hasWholeChanges = false;
    @Nullable Journal[] journals = channel.get(KEY);
    for (int index = 0; journals != null && index < journals.length; index++) {
      Journal journal = journals[index];
      if (journal != null) {
        journal.changes.reset();
        journal.slots.clear();
        // It takes many resets for the buffer of a burst to shrink.
        channel.hasWholeChanges |= journal.changes.mayShrink();
      }
    }
  }

  /** Starts on the changes of a batch, before they are {@link #record recorded}. */
  public void begin(LayerTable table, ChangedRows changed) {
    if (encodings.offeredVersion == 0) {
      return;
    } else if (whole.length < changed.count) {
      whole = new long[Growth.after(whole.length, changed.count)];
    } else if (hasWhole) {
      Arrays.fill(whole, 0, wholeCount, 0);
    }
    wholeCount = changed.count;
    hasWhole = deltas.take(table, changed, whole);
  }

  /** Adds the public changes of some rows of the batch. */
  public void record(
      ChannelState channel, LayerTable table, ChangedRows changed, int from, int to) {
    for (StateEncoding encoding : encodings.all) {
      if ((hasWhole || !encoding.isColumnar) && isKept(env, env.sentStamp, channel, encoding)) {
        long[] masks = encoding.isColumnar ? whole : changed.masks;
        for (int first = from, end = from; first < to; first = end) {
          end = endOfRun(table, changed.rows, masks, first, to);
          long mask = masks[first] & table.view.publicMask;
          if (mask != 0) {
            add(channel, encoding, table, changed.rows, first, end, mask);
          }
        }
      }
    }
  }

  /** The end of the rows that share the first's mask and connection id. */
  private static int endOfRun(LayerTable table, int[] rows, long[] masks, int first, int to) {
    int netId = table.netId(rows[first]);
    int end = first + 1;
    while (end < to
        && masks[end] == masks[first]
        && NetId.connectionId(table.netId(rows[end]) ^ netId) == 0) {
      end++;
    }
    return end;
  }

  private void add(
      ChannelState channel,
      StateEncoding encoding,
      LayerTable table,
      int[] rows,
      int from,
      int to,
      long mask) {
    Journal journal = of(channel, encoding);
    channel.hasWholeChanges = true;
    journal.writer.addRows(journal.changes, table, rows, from, to, mask, env.sentStamp);
    for (int i = from; encoding.isColumnar && i < to; i++) {
      journal.slots.set(table.slotIn(channel, rows[i]));
    }
    if (!journal.isUnfinished) {
      journal.isUnfinished = true;
      unfinished.add(journal);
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
    isSpoilt = diffedSince == env.sentStamp;
    diffedSince = env.sentStamp;
    deltas.finish(/* isAgain= */ isSpoilt);
  }

  /** Whether a subscriber that has the values up to a stamp may be sent the journal. */
  public boolean serves(Remote peer, int stamp, ChannelState channel, StateEncoding encoding) {
    return !isSpoilt
        && isKept(env, stamp, channel, encoding)
        && (!encoding.isColumnar || deltas.serves(peer));
  }

  /** Where an update for a subscriber that is about to be sent one may be found, or be added. */
  public SharedUpdates sharedWith(Subscription to, int valuesSince, StateEncoding encoding) {
    Journal journal = of(to.channel, encoding);
    if (!takesDeltas(to, valuesSince, encoding)) {
      return journal.whole;
    }
    return deltas.continues(to) ? journal.inSequence : journal.withDeltas;
  }

  /** Notes that a subscriber is sent an update that may have been encoded for another. */
  public void noteShared(Subscription to, int valuesSince, StateEncoding encoding) {
    if (takesDeltas(to, valuesSince, encoding)) {
      deltas.noteSent(to);
    }
  }

  public boolean takesDeltas(Subscription to, int valuesSince, StateEncoding encoding) {
    return encoding.isColumnar && serves(to.peer, valuesSince, to.channel, encoding);
  }

  static boolean isKept(Environment env, int stamp, ChannelState channel, StateEncoding encoding) {
    boolean isKept = (channel.journalEncodings & encoding.bit()) != 0;
    return isKept && stamp != 0 && stamp == env.sentStamp && stamp == channel.journalStart;
  }

  /** What has been encoded of one channel in one encoding, for its subscribers to share. */
  public static final class Journal {
    /** The changes since the last send for which no deltas stand. */
    public final WireWriter changes = new WireWriter();

    /** The slots that have any of those, if the encoding has deltas. */
    public final BitSet slots = new BitSet(0);

    /** Updates that have no deltas, that have some, and whose deltas build on the last ones. */
    final SharedUpdates whole = new SharedUpdates();

    final SharedUpdates withDeltas = new SharedUpdates();
    final SharedUpdates inSequence = new SharedUpdates();
    final StateWriter writer;

    /** Whether the writer may hold rows that are not in {@link #changes} yet. */
    boolean isUnfinished;

    Journal(StateWriter writer) {
      this.writer = writer;
    }
  }
}
