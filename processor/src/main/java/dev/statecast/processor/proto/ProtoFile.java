package dev.statecast.processor.proto;

import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireNumbers.CallField;
import dev.statecast.internal.schema.WireNumbers.ChannelDataField;
import dev.statecast.internal.schema.WireNumbers.EntryField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.ListField;
import dev.statecast.internal.schema.WireNumbers.MapField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.model.Origin;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema's messages, derived from its description alone. */
public final class ProtoFile {
  private static final String NULL_FIELDS = "null_fields";

  private final SchemaModel schema;
  private final FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder();
  private final String scope;
  private final ProtoNames names;
  private final Map<String, String> typeNames = new HashMap<>();
  private final Map<WireType, ProtoType> containerTypes = new HashMap<>();
  private final Set<String> stateless = new HashSet<>();
  private final List<Message> containers = new ArrayList<>();
  private final Map<String, String> comments = new HashMap<>();

  public ProtoFile(SchemaModel schema) {
    this.schema = schema;
    String javaPackage = schema.name().packageName();
    String stem = Words.capitalize(Words.ascii(schema.name().stem()));
    String protoPackage =
        javaPackage.isEmpty()
            ? ""
            : Stream.of(javaPackage.split("\\.", -1))
                .map(Words::ascii)
                .collect(Collectors.joining("."));
    scope = protoPackage.isEmpty() ? "" : "." + protoPackage;
    names =
        new ProtoNames(
            "Greeting",
            "Frame",
            "ChannelUpdate",
            "Call",
            "Entry",
            "Builder",
            "KindCase",
            stem + "ChannelData",
            stem + "Proto");
    file.setName(schema.name().protoFile()).setSyntax("proto3");
    if (!protoPackage.isEmpty()) {
      file.setPackage(protoPackage);
    }
    file.getOptionsBuilder()
        .setJavaPackage(protoPackage.isEmpty() ? "proto" : protoPackage + ".proto")
        .setJavaOuterClassname(stem + "Proto");

    List<Declaration> declarations = new ArrayList<>(schema.description().declarations());
    // There may be thousands of subclasses with nothing to say, and ClassNumber names those.
    for (Summary layer : schema.classes().values()) {
      if (layer.origin().marking() == Origin.Marking.INHERITED
          && layer.declaration().members().isEmpty()) {
        stateless.add(layer.declaration().name());
      }
    }
    declarations.removeIf(
        declaration -> stateless.contains(declaration.name()) || declaration.classBound() != null);
    declarations.sort(Comparator.comparing(Declaration::kind));
    declarations.forEach(
        declaration ->
            typeNames.put(declaration.name(), names.claim(wantedName(declaration), "OrBuilder")));
    String classNumber = names.claim("ClassNumber");
    schema.description().declarations().stream()
        .filter(declaration -> declaration.classBound() != null)
        .forEach(declaration -> typeNames.put(declaration.name(), classNumber));
    addFrame(stem + "ChannelData");
    declarations.forEach(this::add);
    addNumbers(Declaration.Kind.EVENT, "EventNumber");
    addNumbers(Declaration.Kind.RPC, "RpcNumber");
    addEnum(
        classNumber,
        "The numbers in entered_classes, and the values of a Class; 0 is null.",
        schema.description().numbered(Declaration.Kind.CLASS),
        schema.reserved(Declaration.Kind.CLASS));
    containers.forEach(container -> file.addMessageType(container.build()));
  }

  public String text() {
    return ProtoPrinter.print(file.build(), comments);
  }

  public byte[] descriptorSet() {
    return FileDescriptorSet.newBuilder().addFile(file).build().toByteArray();
  }

  private static String wantedName(Declaration declaration) {
    String simple = Words.ascii(Words.unqualified(declaration.name()));
    return ProtoNames.camel(simple, true)
        + switch (declaration.kind()) {
          case CLASS -> "State";
          case EVENT -> "Event";
          case RPC -> declaration.runsInSteps() ? "Input" : "Rpc";
          default -> "";
        };
  }

  private Message message(String name, String comment) {
    comments.put(name, comment);
    return new Message(scope, name);
  }

  private void addFrame(String dataName) {
    Message data =
        message(
            dataName,
            """
            The states of a channel's actors by NetId, layer by layer. Only a ChangeTracker's message has
            the last two fields: the rest of its frame, and in a first message its welcome.""");
    data.reserveNumbers(schema.reserved(Declaration.Kind.CLASS));
    for (Declaration declaration : schema.description().numbered(Declaration.Kind.CLASS)) {
      if (stateless.contains(declaration.name())) {
        continue;
      }
      ProtoType state = named(FieldDescriptorProto.Type.TYPE_MESSAGE, declaration.name());
      if (schema.isFixed(declaration)) {
        data.plain(data.nameFor(declaration.name(), state), declaration.number(), state);
      } else {
        data.mapByNetId(declaration.name(), declaration.number(), state);
      }
    }
    Message update =
        message(
                "ChannelUpdate",
                """
                What changed in one channel. entered_classes pairs with entered. children has each entering
                actor that has a parent, and pairs with parents. Channels 2 and 3 carry the actors that are
                handed over. deltas and packed_data replace data for a peer with our packed_version.""")
            .plain("channel", UpdateField.CHANNEL, ProtoType.UINT32)
            .repeated("left", UpdateField.LEFT, ProtoType.UINT32)
            .repeated("destroyed", UpdateField.DESTROYED, ProtoType.UINT32)
            .repeated("entered", UpdateField.ENTERED, ProtoType.UINT32)
            .repeated("entered_classes", UpdateField.ENTERED_CLASSES, ProtoType.UINT32)
            .plain("data", UpdateField.DATA, data.type())
            .repeated("children", UpdateField.CHILDREN, ProtoType.UINT32)
            .repeated("parents", UpdateField.PARENTS, ProtoType.UINT32)
            .repeated("owner_only", UpdateField.OWNER_ONLY, ProtoType.UINT32)
            .plain("deltas", UpdateField.DELTAS, ProtoType.BYTES)
            .plain("packed_data", UpdateField.PACKED_DATA, ProtoType.BYTES);
    Message call = callMessage();
    Message frame =
        message(
                "Frame",
                "What one world sends another in one tick. With no tick, it is a heartbeat.")
            .plain("tick", FrameField.TICK, ProtoType.UINT64)
            .repeated("updates", FrameField.UPDATES, update.type())
            .repeated("calls", FrameField.CALLS, call.type());
    data.plain(data.nameFor("trackerFrame", frame.type()), ChannelDataField.FRAME, frame.type())
        .plain(
            data.nameFor("trackerWelcome", ProtoType.BYTES),
            ChannelDataField.WELCOME,
            ProtoType.BYTES);
    LinkFields.addToFrame(frame);
    if (schema.hasPredictedMethod()) {
      StepFields.addToFrame(frame);
      comments.putAll(StepFields.COMMENTS);
    }
    file.addMessageType(
            LinkFields.addToGreeting(message("Greeting", LinkFields.GREETING_COMMENT)).build())
        .addMessageType(frame.build())
        .addMessageType(update.build())
        .addMessageType(call.build())
        .addMessageType(data.build());
  }

  private Message callMessage() {
    Message call =
        message(
            "Call",
            """
            An event, an RPC, an answer or a request. number is the event's or the RPC's, or the interval
            of a SUBSCRIBE in milliseconds. values is that event's or RPC's message. request is not 0 if a
            RESULT or a FAILURE is wanted, which repeats it. text is a failure's reason or a channel's name.""");
    ProtoType kind =
        call.nestedEnum(
            "Kind",
            Stream.of(CallKind.values())
                .collect(Collectors.toMap(each -> each.number, CallKind::name)));
    call.plain("kind", CallField.KIND, kind)
        .plain("number", CallField.NUMBER, ProtoType.UINT32)
        .plain("net_id", CallField.NET_ID, ProtoType.UINT32)
        .plain("request", CallField.REQUEST, ProtoType.UINT32)
        .plain("values", CallField.VALUES, ProtoType.BYTES)
        .plain("text", CallField.TEXT, ProtoType.STRING);
    return LinkFields.addToCall(call);
  }

  private void add(Declaration declaration) {
    String name = Objects.requireNonNull(typeNames.get(declaration.name()));
    if (declaration.kind() == Declaration.Kind.ENUM) {
      addEnum(
          name,
          "enum " + declaration.name() + "; 0 is null.",
          declaration.members(),
          schema.reserved(declaration));
      return;
    }
    Message message = message(name, comment(declaration));
    message.reserveNumbers(schema.reserved(declaration));
    if (declaration.kind() == Declaration.Kind.UNION) {
      message.oneof("kind");
      for (Member member : declaration.members()) {
        ProtoType type = typeOf(member.requireType());
        message.choice(message.nameFor(member.name(), type), member.number(), type);
      }
    } else {
      addFields(message, declaration.members());
    }
    file.addMessageType(message.build());
  }

  private static String comment(Declaration declaration) {
    StringBuilder text =
        new StringBuilder(declaration.toString().lines().findFirst().orElseThrow());
    if (declaration.runsInSteps()) {
      text.append(
          declaration.members().isEmpty()
              ? "\nA predicted method that takes no input, so this is never sent."
              : "\nThe input of a predicted method, as a value of an InputTrack. It is never in a Call.");
    }
    for (Member member : declaration.members()) {
      String precision = member.attributes().get(Attributes.PRECISION);
      if (precision != null) {
        text.append("\nField " + member.number() + " is sent rounded to " + precision + ".");
      }
    }
    return text.toString();
  }

  private void addFields(Message message, List<Member> members) {
    message.reserve(NULL_FIELDS);
    for (Member member : members) {
      ProtoType type = typeOf(member.requireType());
      message.optional(message.nameFor(member.name(), type), member.number(), type);
    }
    message.unpacked(NULL_FIELDS, Member.NULL_FIELDS_NUMBER, ProtoType.UINT32);
  }

  /** Comments are not in a descriptor set, so an enum states the numbers of events or RPCs. */
  private void addNumbers(Declaration.Kind kind, String name) {
    List<Declaration> numbered = schema.description().numbered(kind);
    if (!numbered.isEmpty()) {
      String ofInputs =
          numbered.stream().anyMatch(Declaration::runsInSteps)
              ? ", or of a predicted method in an InputTrack"
              : "";
      addEnum(
          names.claim(name),
          "The number in a Call of the kind " + kind + ofInputs + ".",
          numbered,
          schema.reserved(kind));
    }
  }

  // The values of all enums share the file's scope, so each starts with its enum's name.
  private void addEnum(
      String name, String comment, List<? extends Entity> values, List<Integer> reserved) {
    comments.put(name, comment);
    String prefix = Words.constant(name) + "_";
    EnumDescriptorProto.Builder type = file.addEnumTypeBuilder().setName(name);
    // Unlike a message's, an enum's range includes its end.
    reserved.forEach(number -> type.addReservedRangeBuilder().setStart(number).setEnd(number));
    type.addValueBuilder().setName(names.claim(prefix + "NULL")).setNumber(0);
    for (Entity constant : values) {
      type.addValueBuilder()
          .setName(names.claim(prefix + Words.constant(Words.ascii(constant.name()))))
          .setNumber(constant.number());
    }
  }

  private ProtoType named(FieldDescriptorProto.Type kind, String declaration) {
    return new ProtoType(kind, scope + "." + Objects.requireNonNull(typeNames.get(declaration)));
  }

  private ProtoType typeOf(WireType type) {
    return switch (type.kind()) {
      case BOOL -> ProtoType.BOOL;
      case BYTE, SHORT, INT -> ProtoType.scalar(FieldDescriptorProto.Type.TYPE_SINT32);
      case CHAR, ACTOR -> ProtoType.UINT32;
      case LONG -> ProtoType.scalar(FieldDescriptorProto.Type.TYPE_SINT64);
      case FLOAT -> ProtoType.scalar(FieldDescriptorProto.Type.TYPE_FLOAT);
      case DOUBLE -> ProtoType.scalar(FieldDescriptorProto.Type.TYPE_DOUBLE);
      case STRING -> ProtoType.STRING;
      case BYTES -> ProtoType.BYTES;
      case ENUM -> named(FieldDescriptorProto.Type.TYPE_ENUM, type.name());
      case STRUCT, UNION -> named(FieldDescriptorProto.Type.TYPE_MESSAGE, type.name());
      case LIST, SET, MAP, OPTIONAL -> container(unboxed(type));
    };
  }

  private static WireType unboxed(WireType type) {
    return new WireType(
        type.kind(),
        false,
        type.name(),
        type.arguments().stream().map(ProtoFile::unboxed).toList());
  }

  private ProtoType container(WireType type) {
    ProtoType known = containerTypes.get(type);
    if (known != null) {
      return known;
    }
    Message message = message(names.claim(stem(type), "OrBuilder"), type.toString());
    containerTypes.put(type, message.type());
    containers.add(message);
    ProtoType first = typeOf(type.arguments().get(0));
    switch (type.kind()) {
      case LIST ->
          message
              .plain("size", ListField.SIZE, ProtoType.UINT32)
              .plain("complete", ListField.COMPLETE, ProtoType.BOOL)
              .repeated("indexes", ListField.INDEXES, ProtoType.UINT32)
              .repeated("values", ListField.VALUES, first)
              .repeated("nulls", ListField.NULLS, ProtoType.UINT32);
      case OPTIONAL ->
          addFields(
              message, List.of(new Member("value", 1, type.arguments().get(0), Attributes.NONE)));
      default -> {
        Message entry = message.nested("Entry").optional("key", EntryField.KEY, first);
        if (type.kind() == WireType.Kind.MAP) {
          entry.optional("value", EntryField.VALUE, typeOf(type.arguments().get(1)));
        }
        entry
            .plain("removed", EntryField.REMOVED, ProtoType.BOOL)
            .plain("appended", EntryField.APPENDED, ProtoType.BOOL)
            .plain("place", EntryField.PLACE, ProtoType.UINT32);
        message
            .plain("complete", MapField.COMPLETE, ProtoType.BOOL)
            .repeatedNested("entries", MapField.ENTRIES, entry);
      }
    }
    return message.type();
  }

  /** {@code map<string,list<int>>} gives {@code StringIntListMap}. */
  private String stem(WireType type) {
    if (type.kind().isNamed()) {
      return Objects.requireNonNull(typeNames.get(type.name()));
    }
    return type.arguments().stream().map(this::stem).collect(Collectors.joining())
        + Words.capitalize(type.kind().name().toLowerCase(Locale.ROOT));
  }
}
