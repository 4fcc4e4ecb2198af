package dev.statecast.processor.proto;

import dev.statecast.internal.schema.WireNumbers.CallField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.GreetingField;

/** The fields that are about a connection rather than the game, and so the same in every schema. */
final class LinkFields {
  static final String GREETING_COMMENT =
      """
      A hello, a welcome, or with close_reason a goodbye. On the wire it follows the bytes "STCS" and
      the protocol's version, 1. Statecast's docs/reference/protocol.md says which side sets which
      field.""";

  private LinkFields() {}

  static void addToFrame(Message frame) {
    frame
        .optional("time_micros", FrameField.TIME, ProtoType.UINT64)
        .plain("base_tick", FrameField.BASE, ProtoType.UINT64)
        .plain("ack_tick", FrameField.ACK, ProtoType.UINT64)
        .plain("ping", FrameField.PING, ProtoType.BOOL)
        .optional("echo_micros", FrameField.ECHO, ProtoType.UINT64)
        .plain("held_micros", FrameField.HELD, ProtoType.UINT64)
        .plain("waited_micros", FrameField.WAITED, ProtoType.UINT64)
        .plain("late_micros", FrameField.LATE, ProtoType.UINT64);
  }

  /** {@link CallField#CALLER} and {@link CallField#SEQUENCE} are not in the file. */
  static Message addToCall(Message call) {
    return call.plain("serial", CallField.SERIAL, ProtoType.UINT64)
        .plain("previous", CallField.PREVIOUS, ProtoType.UINT64)
        .plain("trail", CallField.TRAIL, ProtoType.BYTES);
  }

  static Message addToGreeting(Message greeting) {
    return greeting
        .optional("close_reason", GreetingField.CLOSE_REASON, ProtoType.STRING)
        .plain("fingerprint", GreetingField.FINGERPRINT, ProtoType.BYTES)
        .plain("connection_id", GreetingField.CONNECTION_ID, ProtoType.UINT32)
        .plain("assigned_id", GreetingField.ASSIGNED_ID, ProtoType.UINT32)
        .plain("max_frame_bytes", GreetingField.MAX_FRAME_BYTES, ProtoType.UINT32)
        .plain("locked", GreetingField.LOCKED, ProtoType.BOOL)
        .optional("description", GreetingField.DESCRIPTION, ProtoType.STRING)
        .plain("more_connection_ids", GreetingField.MORE_CONNECTION_IDS, ProtoType.UINT32)
        .repeated("accepted_classes", GreetingField.ACCEPTED, ProtoType.UINT32)
        .plain("token", GreetingField.TOKEN, ProtoType.STRING)
        .plain("messages_per_second", GreetingField.MESSAGES_PER_SECOND, ProtoType.UINT32)
        .plain("resume_token", GreetingField.RESUME_TOKEN, ProtoType.BYTES)
        .plain("grace_millis", GreetingField.GRACE_MILLIS, ProtoType.UINT32)
        .plain("attempt", GreetingField.ATTEMPT, ProtoType.UINT32)
        .plain("ack_tick", GreetingField.ACK, ProtoType.UINT64)
        .plain("cluster", GreetingField.CREDENTIALS, ProtoType.BYTES)
        .plain("bytes_per_second", GreetingField.BYTES_PER_SECOND, ProtoType.UINT32)
        .plain("calls_per_frame", GreetingField.CALLS_PER_FRAME, ProtoType.UINT32)
        .plain("max_held_bytes", GreetingField.MAX_HELD_BYTES, ProtoType.UINT64)
        .plain("packed_version", GreetingField.PACKED_VERSION, ProtoType.UINT32);
  }
}
