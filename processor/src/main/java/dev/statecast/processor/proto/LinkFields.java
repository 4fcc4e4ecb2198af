package dev.statecast.processor.proto;

/** The fields that are about a connection rather than the game, and so the same in every schema. */
final class LinkFields {
  static final String GREETING_COMMENT =
      """
      A hello, a welcome, or with close_reason a goodbye. On the wire it follows the bytes "STCS" and
      the protocol's version, 1. Statecast's docs/protocol.md says which side sets which field.""";

  private LinkFields() {}

  static Message addToFrame(Message frame) {
    return frame
        .optional("time_micros", 4, ProtoType.UINT64)
        .plain("base_tick", 5, ProtoType.UINT64)
        .plain("ack_tick", 6, ProtoType.UINT64)
        .plain("ping", 7, ProtoType.BOOL)
        .optional("echo_micros", 8, ProtoType.UINT64)
        .plain("held_micros", 9, ProtoType.UINT64);
  }

  /** Field 9 goes only between servers. */
  static Message addToCall(Message call) {
    return call.plain("serial", 7, ProtoType.UINT64)
        .plain("previous", 8, ProtoType.UINT64)
        .plain("trail", 10, ProtoType.BYTES);
  }

  static Message addToGreeting(Message greeting) {
    return greeting
        .optional("close_reason", 1, ProtoType.STRING)
        .plain("fingerprint", 2, ProtoType.BYTES)
        .plain("connection_id", 3, ProtoType.UINT32)
        .plain("assigned_id", 4, ProtoType.UINT32)
        .plain("max_frame_bytes", 5, ProtoType.UINT32)
        .plain("locked", 6, ProtoType.BOOL)
        .optional("description", 7, ProtoType.STRING)
        .plain("more_connection_ids", 8, ProtoType.UINT32)
        .repeated("accepted_classes", 9, ProtoType.UINT32)
        .plain("token", 10, ProtoType.STRING)
        .plain("messages_per_second", 11, ProtoType.UINT32)
        .plain("resume_token", 12, ProtoType.BYTES)
        .plain("grace_millis", 13, ProtoType.UINT32)
        .plain("attempt", 14, ProtoType.UINT32)
        .plain("ack_tick", 15, ProtoType.UINT64)
        .plain("cluster", 20, ProtoType.BYTES)
        .plain("packed_version", 21, ProtoType.UINT32)
        .plain("bytes_per_second", 32, ProtoType.UINT32)
        .plain("calls_per_frame", 33, ProtoType.UINT32)
        .plain("max_held_bytes", 34, ProtoType.UINT64);
  }
}
