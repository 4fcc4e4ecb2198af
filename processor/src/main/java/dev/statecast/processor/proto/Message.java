package dev.statecast.processor.proto;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import dev.statecast.processor.model.Words;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds one message's descriptor as protoc would from its text. */
final class Message {
  private final DescriptorProto.Builder descriptor;
  private final String fullName;

  // Protoc's Java classes have getters of these names already.
  private final ProtoNames names = new ProtoNames("descriptor", "default_instance");

  Message(String scope, String name) {
    this.descriptor = DescriptorProto.newBuilder().setName(name);
    this.fullName = scope + "." + name;
  }

  ProtoType type() {
    return new ProtoType(FieldDescriptorProto.Type.TYPE_MESSAGE, fullName);
  }

  DescriptorProto build() {
    return descriptor.build();
  }

  /** Keeps a name for a field that is added later, by {@link #unpacked}. */
  void reserve(String name) {
    names.claim(name, "_list", "_count");
  }

  void reserveNumbers(List<Integer> numbers) {
    numbers.forEach(
        number -> descriptor.addReservedRangeBuilder().setStart(number).setEnd(number + 1));
  }

  /** A name for the field of a Java member, clear of all that protoc derives from the others. */
  String nameFor(String member, ProtoType type) {
    String wanted = Words.proto(member);
    return switch (type.kind()) {
      case TYPE_STRING -> names.claim(wanted, "_bytes");
      case TYPE_ENUM -> names.claim(wanted, "_value");
      case TYPE_MESSAGE -> names.claim(wanted, "_builder", "_or_builder");
      default -> names.claim(wanted);
    };
  }

  Message plain(String name, int number, ProtoType type) {
    descriptor.addField(field(name, number, type));
    return this;
  }

  Message optional(String name, int number, ProtoType type) {
    descriptor.addField(
        field(name, number, type)
            .setProto3Optional(true)
            .setOneofIndex(descriptor.getOneofDeclCount()));
    descriptor.addOneofDeclBuilder().setName("_" + name);
    return this;
  }

  Message repeated(String name, int number, ProtoType type) {
    descriptor.addField(repeatedField(name, number, type));
    return this;
  }

  void unpacked(String name, int number, ProtoType type) {
    FieldDescriptorProto.Builder field = repeatedField(name, number, type);
    field.getOptionsBuilder().setPacked(false);
    descriptor.addField(field);
  }

  /** Makes this message one choice, whose cases {@link #choice} adds. */
  void oneof(String name) {
    descriptor.addOneofDeclBuilder().setName(names.claim(name, "_case"));
  }

  void choice(String name, int number, ProtoType type) {
    descriptor.addField(field(name, number, type).setOneofIndex(0));
  }

  void mapByNetId(String member, int number, ProtoType value) {
    String name = names.claim(Words.proto(member), "_map", "_count");
    Message entry =
        nested(ProtoNames.camel(name, true) + "Entry")
            .plain("key", 1, ProtoType.UINT32)
            .plain("value", 2, value);
    entry.descriptor.getOptionsBuilder().setMapEntry(true);
    repeatedNested(name, number, entry);
  }

  /** Adds an enum whose values count from 0. */
  ProtoType nestedEnum(String name, Map<Integer, String> values) {
    EnumDescriptorProto.Builder type = descriptor.addEnumTypeBuilder().setName(name);
    new TreeMap<>(values)
        .forEach((number, value) -> type.addValueBuilder().setName(value).setNumber(number));
    return new ProtoType(FieldDescriptorProto.Type.TYPE_ENUM, fullName + "." + name);
  }

  Message nested(String name) {
    return new Message(fullName, name);
  }

  /** Adds messages from {@link #nested}, once they have their fields. */
  Message declare(Message... nested) {
    for (Message each : nested) {
      descriptor.addNestedType(each.build());
    }
    return this;
  }

  void repeatedNested(String name, int number, Message nested) {
    declare(nested).repeated(name, number, nested.type());
  }

  private static FieldDescriptorProto.Builder repeatedField(
      String name, int number, ProtoType type) {
    return field(name, number, type).setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
  }

  private static FieldDescriptorProto.Builder field(String name, int number, ProtoType type) {
    FieldDescriptorProto.Builder field =
        FieldDescriptorProto.newBuilder()
            .setName(name)
            .setNumber(number)
            .setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL)
            .setType(type.kind())
            .setJsonName(ProtoNames.camel(name, false));
    return type.name().isEmpty() ? field : field.setTypeName(type.name());
  }
}
