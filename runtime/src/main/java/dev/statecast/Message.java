package dev.statecast;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A generated message: mutable, reusable, and protobuf on the wire. Not thread-safe. */
public abstract class Message {
  Message() {}

  /** Makes the message empty. */
  public abstract void clear();

  /** The message's protobuf bytes. */
  public final byte[] toByteArray() {
    WireWriter out = new WireWriter();
    write(out);
    return out.toByteArray();
  }

  /** Writes the message's protobuf bytes, with no length before them. */
  public final void writeTo(CodedOutputStream out) throws IOException {
    out.writeRawBytes(toByteArray());
  }

  /**
   * Merges protobuf bytes into this message, within the default {@link Limits}. Fields that the
   * schema lacks are skipped.
   *
   * @throws InvalidProtocolBufferException if the bytes are bad; part of them may have been merged
   */
  public final void mergeFrom(byte[] bytes) throws InvalidProtocolBufferException {
    Context context = newContext();
    context.spareSlots = context.limits.maxCollectionSize();
    try {
      read(WireReader.of(bytes), context);
    } catch (MalformedException e) {
      // Old protobuf releases have no constructor that takes a cause.
      InvalidProtocolBufferException invalid =
          new InvalidProtocolBufferException(getClass().getSimpleName() + ": " + e.getMessage());
      invalid.initCause(e);
      throw invalid;
    }
  }

  /** Merges the rest of a stream, up to its current limit, as {@link #mergeFrom(byte[])}. */
  public final void mergeFrom(CodedInputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (!in.isAtEnd()) {
      bytes.write(in.readRawByte());
    }
    mergeFrom(bytes.toByteArray());
  }

  /** Whether the other message is of this class and holds the same values, in the same order. */
  @Override
  @SuppressWarnings("EqualsGetClass") // Each generated class is a message type of its own.
  public final boolean equals(@Nullable Object other) {
    return other instanceof Message message
        && message.getClass() == getClass()
        && Arrays.equals(toByteArray(), message.toByteArray());
  }

  @Override
  public final int hashCode() {
    return Arrays.hashCode(toByteArray());
  }

  /** The message as JSON. */
  @Override
  public abstract String toString();

  abstract void write(WireWriter out);

  abstract void read(WireReader in, Context context);

  static Context newContext() {
    Context context = new Context(Handles.NONE, Limits.defaults());
    context.keepsPartial = true;
    context.trust(/* trusted= */ false);
    return context;
  }
}
