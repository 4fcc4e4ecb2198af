package dev.statecast.prediction.internal.client;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.interpolate.Interpolator;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.Session;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.InputsField;
import dev.statecast.internal.schema.WireNumbers.TrackField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.spi.Link;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends each server the inputs that it has yet to run, with what this world drew as it gave them.
 */
final class InputSender {
  private static final long DATAGRAM_PATIENCE_NANOS = 400_000_000;
  private static final int VIEW_UNITS_PER_MILLI = 4;

  boolean claimsViews = true;
  private final Environment env;
  private final List<Interpolator<?>> interpolators;
  private final WireWriter out = new WireWriter();
  private final IntList numbers = new IntList();

  /** Pairs of a class's number and its delay, from so many of the interpolators. */
  private final IntList delays = new IntList();

  private int delaysFrom;

  InputSender(Parts parts) {
    env = parts.engine.env;
    interpolators = parts.engine.interpolators;
  }

  /** Notes the server's time that is being drawn at a step, before each class's delay. */
  void noteView(Server server, long step) {
    listDelays();
    double millis = server.drawn.millis(env.readClock());
    long view = Math.max(1, (long) Math.ceil(millis * VIEW_UNITS_PER_MILLI));
    server.views[(int) step & (server.views.length - 1)] = view;
  }

  void send(Server server, long now) {
    List<InputTrack> tracks = server.tracks;
    Session session = server.peer.session;
    if (!session.takesLooseFrame()) {
      return;
    }
    long patience = DATAGRAM_PATIENCE_NANOS + (long) (session.heartbeat.networkRttMillis() * 1e6);
    boolean mayBeLost = session.link.maxDatagramBytes() > 0 && server.trustsDatagrams(patience);
    // A datagram may overtake the stream, so it repeats what is on its way there too.
    boolean isSent = mayBeLost && write(server, null, now) && session.sendDatagram(out);
    if (!isSent && write(server, session.link, now)) {
      session.send(out);
      server.mark.sent(session.link, now);
      for (int i = 0; i < tracks.size(); i++) {
        tracks.get(i).mark.sent(session.link, now);
      }
    }
  }

  /** Leaves out what a stream has had, if it is for one. Returns false if nothing is left. */
  private boolean write(Server server, @Nullable Link link, long now) {
    List<InputTrack> tracks = server.tracks;
    long first = server.mark.firstNeeded(link, server.confirmed);
    for (int i = 0; i < tracks.size(); i++) {
      first = Math.min(first, tracks.get(i).mark.firstNeeded(link, tracks.get(i).confirmed));
    }
    first = Math.max(first, now - server.views.length + 1);
    if (first > now) {
      return false;
    }
    server.peer.session.startLooseFrame(out);
    int inputs = out.beginField(FrameField.INPUTS);
    out.varint64Field(InputsField.FIRST_STEP, first);
    out.varintField(InputsField.STEP_COUNT, (int) (now - first + 1));
    if (claimsViews) {
      writeViews(server.views, first, now);
    }
    if (server.knowsWatched(now)) {
      out.varintField(InputsField.SAME_WATCHED, 1);
    } else {
      NetIdLists.write(out, InputsField.WATCHED, server.wanted);
    }
    for (int i = 0; i < tracks.size(); i++) {
      InputTrack track = tracks.get(i);
      long from = Math.max(first, track.mark.firstNeeded(link, track.confirmed));
      for (int method = 0; from <= now && method < track.methods.length; method++) {
        if (track.methods[method].takesInput()) {
          writeTrack(track, method, first, from, now);
        }
      }
    }
    out.end(inputs);
    return true;
  }

  private void writeViews(long[] views, long first, long now) {
    long view = views[(int) first & (views.length - 1)];
    out.varint64Field(InputsField.VIEW_TIME, view);
    numbers.truncate(0);
    for (long step = first + 1; step <= now; step++) {
      int advance =
          (int) Math.max(0, Math.min(views[(int) step & (views.length - 1)] - view, 1 << 20));
      numbers.add(advance);
      view += advance;
    }
    out.packedField(InputsField.VIEW_STEPS, numbers);
    out.packedField(InputsField.DELAYS, delays);
  }

  private void writeTrack(InputTrack track, int method, long first, long from, long now) {
    int start = out.beginField(InputsField.TRACKS);
    out.varintField(TrackField.NET_ID, track.record.netId);
    out.varintField(TrackField.EPOCH, track.epoch);
    out.varintField(TrackField.METHOD, env.schema.calls.numberOf(track.methods[method]));
    if (from > first) {
      out.varint64Field(TrackField.SKIPPED, from - first);
    }
    numbers.truncate(0);
    for (long step = from; step <= now; ) {
      byte[] value = track.at(step)[method];
      long end = step + 1;
      while (end <= now && Arrays.equals(track.at(end)[method], value)) {
        end++;
      }
      out.bytesField(TrackField.VALUES, value);
      numbers.add((int) (end - step));
      step = end;
    }
    out.packedField(TrackField.REPEATS, numbers);
    out.end(start);
  }

  /**
   * A class takes its parent's delay unless it is listed, and the last interpolator of it counts.
   */
  private void listDelays() {
    if (delaysFrom == interpolators.size()) {
      return;
    }
    delaysFrom = interpolators.size();
    delays.truncate(0);
    for (ClassModel model : env.schema.classes) {
      if (delayOf(model) != delayOf(model.parent) && delays.size() < 2 * NetIdLists.MAX_ACTORS) {
        delays.add(model.number);
        delays.add(delayOf(model));
      }
    }
  }

  private int delayOf(@Nullable ClassModel model) {
    double millis = 0;
    for (Interpolator<?> each : interpolators) {
      millis = model != null && each.type.isAssignableFrom(model.type) ? each.delayMillis : millis;
    }
    return (int) Math.round(millis);
  }
}
