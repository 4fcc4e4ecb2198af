package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.schema.WireNumbers.InputsField;
import dev.statecast.internal.schema.WireNumbers.TrackField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.InputCodec;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepMethods;
import java.util.Arrays;

/** Reads a client's {@code Inputs}. They are its own data, so nothing in them is trusted. */
final class InputReader {
  /** The largest window that a client can have. */
  private static final int MAX_STEPS = 2048;

  private static final int MAX_DELAY_MILLIS = 5000;

  /** Far above any honest step or view, and far from overflowing. */
  private static final long MAX_NUMBER = 1L << 44;

  private final Environment env;
  private final Actors actors;
  private final StepMethods methods;
  private final IntList viewSteps = new IntList();
  private final IntList delays = new IntList();
  private final IntList watched = new IntList();
  private final IntList tracks = new IntList();
  private final IntList repeats = new IntList();
  private final IntList values = new IntList();

  InputReader(Parts parts) {
    env = parts.engine.env;
    actors = parts.engine.actors;
    methods = parts.methods;
  }

  void read(Player player, WireReader in) {
    long first = 0;
    long view = 0;
    int count = 0;
    boolean isSameWatched = false;
    viewSteps.release();
    delays.release();
    watched.release();
    tracks.release();
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case InputsField.FIRST_STEP -> first = number(in.as(tag, Tags.VARINT));
        case InputsField.STEP_COUNT -> count = in.as(tag, Tags.VARINT).uint32();
        case InputsField.VIEW_TIME -> view = number(in.as(tag, Tags.VARINT));
        case InputsField.VIEW_STEPS -> readList(in, tag, viewSteps, MAX_STEPS, "steps");
        case InputsField.DELAYS -> readList(in, tag, delays, 2 * NetIdLists.MAX_ACTORS, "delays");
        case InputsField.WATCHED ->
            readList(in, tag, watched, NetIdLists.MAX_ACTORS, "predicted actors");
        case InputsField.SAME_WATCHED -> isSameWatched = in.as(tag, Tags.VARINT).varint64() != 0;
        case InputsField.TRACKS -> notePlace(in, tag, tracks, NetIdLists.MAX_ACTORS, "tracks");
        default -> in.skip(tag);
      }
    }
    check(count >= 0 && count <= MAX_STEPS, MAX_STEPS, "steps");
    player.noteInputs();
    if (count == 0) {
      return;
    } else if (first == 0) {
      throw new MalformedException("inputs have no first step");
    }
    if (first + count > player.received) {
      takeDelays(player);
      if (!isSameWatched) {
        takeWatched(player);
      }
    }
    player.expect(first);
    for (int i = 0; i < count; i++) {
      player.receive(first + i, view);
      view +=
          view != 0 && i < viewSteps.size() ? Math.max(0, Math.min(viewSteps.get(i), 1 << 20)) : 0;
    }
    for (int i = 0; i < tracks.size(); i++) {
      in.seek(tracks.get(i));
      int outer = in.enter();
      readTrack(player, in, first, first + count);
      in.leave(outer);
    }
  }

  private void takeDelays(Player player) {
    Arrays.fill(player.delayMillis, Player.AS_PARENT);
    for (int i = 0; i + 1 < delays.size(); i += 2) {
      ClassModel model = env.schema.byNumber(delays.get(i));
      if (model != null) {
        player.delayMillis[model.index] =
            Math.max(0, Math.min(delays.get(i + 1), MAX_DELAY_MILLIS));
      }
    }
  }

  private void takeWatched(Player player) {
    NetIdLists.sum(watched);
    player.watched.clear();
    for (int i = 0; i < watched.size(); i++) {
      player.watched.add(watched.get(i));
    }
  }

  private void readTrack(Player player, WireReader in, long first, long end) {
    int netId = 0;
    int epoch = 0;
    int number = 0;
    long step = first;
    repeats.truncate(0);
    values.truncate(0);
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case TrackField.NET_ID -> netId = in.as(tag, Tags.VARINT).uint32();
        case TrackField.EPOCH -> epoch = in.as(tag, Tags.VARINT).uint32();
        case TrackField.METHOD -> number = in.as(tag, Tags.VARINT).uint32();
        case TrackField.SKIPPED -> step = first + number(in.as(tag, Tags.VARINT));
        case TrackField.REPEATS -> readList(in, tag, repeats, MAX_STEPS, "steps");
        case TrackField.VALUES -> notePlace(in, tag, values, MAX_STEPS, "steps");
        default -> in.skip(tag);
      }
    }
    if (repeats.size() != values.size()) {
      throw new MalformedException("inputs and their repeats differ in number");
    }
    // An actor may have changed hands, or gone, while its inputs were on their way.
    ActorRecord record = actors.present(netId);
    Drive drive = record == null || !record.isWrittenHere() ? null : record.get(Drive.KEY);
    if (drive == null || drive.player != player || drive.epoch() != epoch) {
      return;
    }
    int method =
        Arrays.asList(methods.of(drive.record.model())).indexOf(env.schema.calls.procedure(number));
    for (int i = 0; method >= 0 && i < values.size(); i++) {
      long next = step + repeats.get(i);
      if (next <= step || next > end) {
        throw new MalformedException("an input is repeated outside the steps of its message");
      } else if (drive.lacks(method, step, next - 1)) {
        in.seek(values.get(i));
        check(in.peekLength() <= InputCodec.MAX_BYTES, InputCodec.MAX_BYTES, "bytes in one input");
        drive.put(method, step, next, in.bytes(InputCodec.MAX_BYTES));
      }
      step = next;
    }
  }

  private static void readList(WireReader in, int tag, IntList into, int most, String what) {
    // Each number takes from 1 to 5 bytes, so a longer list need not be read to be refused.
    check(Tags.encoding(tag) != Tags.DELIMITED || in.peekLength() <= 5 * most, most, what);
    in.repeated(tag, into);
    check(into.size() <= most, most, what);
  }

  private static void notePlace(WireReader in, int tag, IntList into, int most, String what) {
    into.add(in.as(tag, Tags.DELIMITED).position());
    in.skip(tag);
    check(into.size() <= most, most, what);
  }

  private static long number(WireReader in) {
    long value = in.varint64();
    if (value < 0 || value > MAX_NUMBER) {
      throw new MalformedException("a step or a view in the inputs is above 2^44");
    }
    return value;
  }

  private static void check(boolean isWithin, int limit, String what) {
    if (!isWithin) {
      throw new MalformedException("inputs with more than " + limit + " " + what);
    }
  }
}
