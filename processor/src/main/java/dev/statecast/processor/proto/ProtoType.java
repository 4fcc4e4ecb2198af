package dev.statecast.processor.proto;

import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;

/**
 * The type of a protobuf field.
 *
 * @param name the full name of a message or an enum, with a leading dot; else empty
 */
record ProtoType(FieldDescriptorProto.Type kind, String name) {
  static final ProtoType BOOL = scalar(FieldDescriptorProto.Type.TYPE_BOOL);
  static final ProtoType UINT32 = scalar(FieldDescriptorProto.Type.TYPE_UINT32);
  static final ProtoType UINT64 = scalar(FieldDescriptorProto.Type.TYPE_UINT64);
  static final ProtoType BYTES = scalar(FieldDescriptorProto.Type.TYPE_BYTES);
  static final ProtoType STRING = scalar(FieldDescriptorProto.Type.TYPE_STRING);

  static ProtoType scalar(FieldDescriptorProto.Type kind) {
    return new ProtoType(kind, "");
  }
}
