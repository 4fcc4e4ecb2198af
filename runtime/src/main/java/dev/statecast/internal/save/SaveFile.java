package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** A save whose checksums are right, as a walk over its actors. Needs no game class. */
final class SaveFile {
  /** Takes each actor, and reads all of its values. */
  interface Visitor {
    /** The parent is the number of an earlier actor, or 0. */
    void visit(int classNumber, int parent, ValueReader values) throws IOException;
  }

  final SavedSchema schema;
  private final int actorCount;

  private final List<byte[]> blocks;
  private final WireReader in = new WireReader();

  SaveFile(InputStream stream, Limits limits) throws IOException {
    blocks = BlockReader.read(stream, limits);
    try {
      byte[] head = blocks.isEmpty() ? new byte[0] : blocks.get(0);
      actorCount = in.wrap(head, 0, head.length).varint();
      schema = new SavedSchema(in.string(Format.MAX_DESCRIPTION_BYTES));
    } catch (MalformedException | DescriptionException e) {
      throw unreadable("its description", e);
    }
    if (actorCount < 0 || in.hasMore()) {
      throw wrongCount();
    }
  }

  void forEachActor(Context context, Visitor visitor) throws IOException {
    ValueReader values = new ValueReader(in, context, actorCount);
    int number = 0;
    try {
      for (byte[] block : blocks.subList(1, blocks.size())) {
        in.wrap(block, 0, block.length);
        while (in.hasMore()) {
          if (++number > actorCount) {
            throw wrongCount();
          }
          int classNumber = in.varint();
          int parent = in.varint();
          if (parent < 0 || parent >= number) {
            throw new MalformedException("its parent does not come before it");
          }
          visitor.visit(classNumber, parent, values);
        }
      }
    } catch (MalformedException | DescriptionException e) {
      throw unreadable("actor " + number, e);
    }
    if (number != actorCount) {
      throw wrongCount();
    }
  }

  private SaveException wrongCount() {
    return new SaveException("the save is corrupt: it does not hold " + actorCount + " actors");
  }

  private static SaveException unreadable(String where, RuntimeException cause) {
    return new SaveException(
        "cannot read the save, in " + where + ": " + cause.getMessage(), cause);
  }
}
