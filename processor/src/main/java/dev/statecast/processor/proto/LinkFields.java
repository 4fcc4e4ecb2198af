package dev.statecast.processor.proto;

import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;

/** The fields that are about a connection rather than the game, and so the same in every schema. */
final class LinkFields {
  static final String GREETING_COMMENT =
      """
      A hello, a welcome, or with close_reason a goodbye. On the wire it follows the bytes "STCS" and
      the protocol's version, 1. Statecast's docs/protocol.md says which side sets which field.""";

  private static final ProtoType BOOL = ProtoType.scalar(FieldDescriptorProto.Type.TYPE_BOOL);
  private static final ProtoType BYTES = ProtoType.scalar(FieldDescriptorProto.Type.TYPE_BYTES);
  private static final ProtoType STRING = ProtoType.scalar(FieldDescriptorProto.Type.TYPE_STRING);
  private static final ProtoType UINT64 = ProtoType.scalar(FieldDescriptorProto.Type.TYPE_UINT64);

  private LinkFields() {}

  static Message addToFrame(Message frame) {
    return frame
        .optional("time_micros", 4, UINT64)
        .plain("base_tick", 5, UINT64)
        .plain("ack_tick", 6, UINT64)
        .plain("ping", 7, BOOL)
        .optional("echo_micros", 8, UINT64)
        .plain("held_micros", 9, UINT64);
  }

  /** Field 9 goes only between servers. */
  static Message addToCall(Message call) {
    return call.plain("serial", 7, UINT64).plain("previous", 8, UINT64).plain("trail", 10, BYTES);
  }

  static Message addToGreeting(Message greeting) {
    return greeting
        .optional("close_reason", 1, STRING)
        .plain("fingerprint", 2, BYTES)
        .plain("connection_id", 3, ProtoType.UINT32)
        .plain("assigned_id", 4, ProtoType.UINT32)
        .plain("max_frame_bytes", 5, ProtoType.UINT32)
        .plain("locked", 6, BOOL)
        .optional("description", 7, STRING)
        .plain("more_connection_ids", 8, ProtoType.UINT32)
        .repeated("accepted_classes", 9, ProtoType.UINT32)
        .plain("token", 10, STRING)
        .plain("messages_per_second", 11, ProtoType.UINT32)
        .plain("resume_token", 12, BYTES)
        .plain("grace_millis", 13, ProtoType.UINT32)
        .plain("attempt", 14, ProtoType.UINT32)
        .plain("ack_tick", 15, UINT64)
        .plain("cluster", 20, BYTES)
        .plain("packed_version", 21, ProtoType.UINT32);
  }
}
