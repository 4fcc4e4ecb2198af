package dev.statecast.internal.save;

import dev.statecast.ReplicationException;
import dev.statecast.SaveException;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.identity.FamilySnapshot;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.Gaps.Gap;
import dev.statecast.internal.save.file.BlockWriter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.wire.WireWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a save from the live objects, since the tables lag by a frame and lack what is unsent. */
final class Saver {
  /** The values that could not be saved. */
  final Set<Gap> gaps = new HashSet<>();

  private final Environment env;
  private final Selection selection;
  private final @Nullable UnsavableTypes unsavableTypes;

  /** For each property that has failed, the first failure. */
  private final Map<String, ReplicationException> failures = new LinkedHashMap<>();

  /** Without {@code unsavableTypes}, nobody is told of what would load as another class. */
  Saver(Environment env, Selection selection, @Nullable UnsavableTypes unsavableTypes) {
    this.env = env;
    this.selection = selection;
    this.unsavableTypes = unsavableTypes;
    selection.slots.context.keepsKinds = true;
    selection.slots.context.onCopy = unsavableTypes == null ? null : unsavableTypes::noteValue;
  }

  /** Returns the save's fingerprint. */
  long writeTo(OutputStream stream) throws IOException {
    BlockWriter blocks = new BlockWriter(stream, env.limits);
    WireWriter out = blocks.out;
    out.varint(selection.actors.size());
    byte[] description =
        SavedSchema.describe(env.schema.detailed, selection.classes)
            .getBytes(StandardCharsets.UTF_8);
    if (description.length > SavedSchema.MAX_BYTES) {
      throw new SaveException(
          "the classes' description is past the limit of " + SavedSchema.MAX_BYTES + " bytes");
    }
    out.bytes(description);
    selection.places.write(out);
    out.bytes(selection.handovers);
    blocks.endBlock();
    ValueWriter values = new ValueWriter(out, selection.actors.size());
    for (int i = 0; i < selection.actors.size(); i++) {
      writeActor(i, out, values);
      blocks.endBlockIfFull();
    }
    return blocks.finish();
  }

  FamilySnapshot toSnapshot(String description) {
    WireWriter out = new WireWriter();
    out.varint(selection.actors.size());
    selection.places.write(out);
    out.bytes(selection.handovers);
    byte[] head = out.toByteArray();
    out.truncate(0);
    ValueWriter values = new ValueWriter(out, selection.actors.size());
    Set<UUID> keys = new LinkedHashSet<>();
    for (int i = 0; i < selection.actors.size(); i++) {
      writeActor(i, out, values);
      keys.add(Objects.requireNonNull(selection.header(i).identity()).key());
    }
    return new FamilySnapshot(description, head, out.toByteArray(), keys);
  }

  /** Comes after the writing, which an error callback must not disturb. */
  void reportFailures() {
    failures.values().forEach(env.failures::report);
  }

  private void writeActor(int index, WireWriter out, ValueWriter values) {
    ClassModel model = selection.models.get(index);
    ActorHeader header = selection.header(index);
    out.varint(model.number);
    out.varint(selection.parents.get(index));
    int headerStart = out.size();
    Map<Integer, Slot> first = selection.changedFirstValues(index);
    int flags = first.isEmpty() ? 0 : ActorHeader.HAS_FIRST_VALUES;
    header.write(out, flags, selection.places);
    int valuesStart = out.size();
    if (!first.isEmpty()) {
      BitSet places = new BitSet();
      first.keySet().forEach(places::set);
      out.bytes(places.toByteArray());
      first.values().forEach(values::write);
    }
    Gaps lacked = writeValues(index, selection.slots.savedOf(model), values);
    if (lacked != null) {
      byte[] written = Arrays.copyOfRange(out.array(), valuesStart, out.size());
      out.truncate(headerStart);
      header.write(out, flags | ActorHeader.HAS_GAPS, selection.places);
      lacked.write(out);
      out.raw(written, 0, written.length);
    }
  }

  /** Null if all are written. */
  private @Nullable Gaps writeValues(int index, Slot[] saved, ValueWriter values) {
    Object actor = selection.actors.get(index);
    Gaps lacked = null;
    for (int place = 0; place < saved.length; place++) {
      Slot slot = saved[place];
      try {
        selection.read(actor, slot);
      } catch (Throwable thrown) {
        Failures.rethrowIfFatal(thrown);
        ActorRecord record = selection.record(index);
        lacked = lacked != null ? lacked : new Gaps(record.netId, new BitSet());
        lacked.places().set(place);
        slot.clear();
        if (unsavableTypes != null) {
          unsavableTypes.forgetValue();
        }
        gaps.add(new Gap(record.netId, slot.field.path));
        failures.computeIfAbsent(
            slot.field.path,
            path -> Failures.describe("cannot save " + path + " of " + record, thrown));
        continue;
      }
      values.write(slot);
      if (!slot.hasBits && unsavableTypes != null) {
        unsavableTypes.checkValue(slot.property);
      }
    }
    return lacked;
  }
}
