package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Writes a save from the live objects, since the tables lag by a frame and lack what is unsent. */
public final class Saver {
  private final Engine engine;
  private final Selection selection;

  private Saver(Engine engine, Selection selection) {
    this.engine = engine;
    this.selection = selection;
  }

  public static Saver ofFamily(Engine engine, Object root) {
    Entry entry = engine.actors.requireMineOrLent(root);
    engine.components.update(entry);
    Selection selection = new Selection(engine.schema, 1, actor -> null);
    return new Saver(engine, selection.addFamily(entry));
  }

  public static Saver ofWorld(Engine engine) {
    engine.components.update();
    List<Entry> all = engine.actors.entries();
    Selection selection = new Selection(engine.schema, all.size(), actor -> null);
    for (Entry entry : all) {
      if (entry.isAtHome() && entry.parent() == null) {
        selection.addFamily(entry);
      }
    }
    return new Saver(engine, selection);
  }

  public void writeTo(Path path) throws IOException {
    AtomicFile.write(path, this::writeTo);
  }

  public void writeTo(OutputStream stream) throws IOException {
    BlockWriter blocks = new BlockWriter(stream, engine.limits);
    WireWriter out = blocks.out;
    out.varint(selection.actors.size());
    out.bytes(SavedSchema.describe(engine.schema.description, selection.classes));
    blocks.endBlock();
    Slots slots = new Slots(engine.schema, new Context(selection, engine.limits));
    ValueWriter values = new ValueWriter(out);
    for (int i = 0; i < selection.actors.size(); i++) {
      ClassModel model = selection.model(i);
      out.varint(model.number);
      out.varint(selection.parent(i));
      writeValues(selection.actors.get(i), slots.savedOf(model), values);
      blocks.endBlockIfFull();
    }
    blocks.finish();
  }

  private void writeValues(Object actor, Slot[] slots, ValueWriter values) throws SaveException {
    for (Slot slot : slots) {
      try {
        slot.read(actor);
      } catch (Exception e) {
        Entry entry = engine.actors.entryOf(actor);
        throw new SaveException("cannot save " + slot.field.path + " of " + entry + ": " + e, e);
      }
      values.write(slot);
    }
  }
}
