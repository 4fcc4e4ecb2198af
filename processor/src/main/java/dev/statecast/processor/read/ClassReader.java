package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.ClassCode;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Rpc;
import dev.statecast.processor.model.StructFamily;
import dev.statecast.processor.model.Summary;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;

/** Reads and checks one class that is marked as an actor, a struct or an event. */
final class ClassReader {
  private static final int MAX_FIXED_NET_ID = (1 << 19) - 1;

  /** Keeps a generated class within the limits of a class file. */
  private static final int MAX_PROPERTIES = 1000;

  private final Mirrors mirrors;
  private final Numbering numbering;
  private final ParameterNames parameterNames;
  private final GeneratedNames names;
  private final Findings findings;
  private final TypeElement type;
  private final boolean isStruct;
  private final Usage usage;
  private final Reached reached = new Reached();
  private final ShapeReader shapes;

  ClassReader(
      Mirrors mirrors,
      TypeSupport types,
      Numbering numbering,
      ParameterNames parameterNames,
      GeneratedNames names,
      Findings findings,
      TypeElement type) {
    this.mirrors = mirrors;
    this.numbering = numbering;
    this.parameterNames = parameterNames;
    this.findings = findings;
    this.type = type;
    this.isStruct = Mark.STRUCT.isOn(type);
    this.usage = new Usage(mirrors, names, type);
    this.names = names;
    this.shapes = new ShapeReader(mirrors, types, numbering, parameterNames, usage, reached);
  }

  /** The class's model, which is complete only if the findings are clean. */
  MarkedClass read() {
    return Mark.EVENT.isOn(type) ? readEvent() : readClass();
  }

  private MarkedClass readEvent() {
    if (type.getKind() != ElementKind.RECORD || !type.getTypeParameters().isEmpty()) {
      throw new Mistake(Problem.NOT_AN_EVENT, type);
    } else if (isStruct || Mark.REPLICATED.isOn(type)) {
      throw new Mistake(Problem.NOT_A_CLASS, type);
    }
    Attributes attributes = Attributes.NONE.withFormerNames(FormerNames.of(type, Mark.EVENT));
    if (!Mark.EVENT.value(type, "reliable", Boolean.class, true)) {
      attributes = attributes.with(Attributes.RELIABLE, "false");
    }
    String name = GeneratedClasses.stem(type);
    List<Member> members = checkPlacement() ? shapes.ofEvent(type, name) : List.of();
    return model(
        new Declaration(Declaration.Kind.EVENT, name, 0, attributes, members),
        List.of(),
        List.of(),
        List.of(),
        StructFamily.NONE);
  }

  private MarkedClass readClass() {
    checkKind();
    PropertyReader reader = new PropertyReader(mirrors, usage, shapes, findings, type);
    boolean isGenericStruct = isStruct && Mirrors.isGeneric(type);
    Map<String, Property> properties =
        isGenericStruct ? Map.of() : isStruct ? reader.ofStruct() : reader.ofLayer();
    StructFamily family = isStruct ? shapes.familyOf(type, findings) : StructFamily.NONE;
    if (properties.size() > MAX_PROPERTIES) {
      findings.add(type, Problem.TOO_MANY_PROPERTIES, type, properties.size(), MAX_PROPERTIES);
    }
    if (isGenericStruct) {
      checkPlacement();
    } else if (!ActorClasses.isBare(type)) {
      usage.namedOrPrivate(type);
    }
    List<String> constructors = Constructors.of(mirrors, parameterNames, type);
    Attributes attributes = isStruct ? Attributes.NONE : FormerNames.add(attributes(), type);
    String name = isStruct ? Mirrors.name(type) : GeneratedClasses.stem(type);
    NumberedMembers<Property> numbered =
        NumberedMembers.of(
            numbering,
            name,
            properties,
            Property::member,
            StructReader.unionOf(name, family.subclasses()));
    Declaration declaration =
        new Declaration(
            isStruct ? Declaration.Kind.STRUCT : Declaration.Kind.CLASS,
            name,
            0,
            attributes,
            numbered.members());
    List<Rpc> rpcs =
        isStruct
            ? List.of()
            : new RpcReader(mirrors, numbering, parameterNames, usage, shapes, findings, type)
                .read();
    return model(declaration, constructors, numbered.items(), rpcs, family);
  }

  private MarkedClass model(
      Declaration declaration,
      List<String> constructors,
      List<Property> properties,
      List<Rpc> rpcs,
      StructFamily family) {
    declare(declaration);
    rpcs.forEach(rpc -> declare(rpc.declaration()));
    reached.declarations.replaceAll((key, each) -> numbering.withFormerNames(each));
    reached.uses.remove(Mirrors.name(type));
    Declaration remembering = numbering.withFormerNames(declaration);
    // Other modules learn from generated code alone what this module's lock remembers.
    boolean needsCode =
        !ActorClasses.isBare(type)
            || (Mirrors.is(type, Modifier.PUBLIC)
                && type.getNestingKind() == NestingKind.TOP_LEVEL
                && !remembering.formerNames().equals(declaration.formerNames())
                && names.areFree(type));
    Summary summary =
        new Summary(
            GeneratedClasses.originOf(type),
            needsCode ? names.of(type) : new ClassCode.Line(constructors),
            remembering,
            new Description(reached.declarations.values()),
            List.copyOf(reached.uses),
            List.copyOf(reached.adapters));

    return new MarkedClass(
        summary,
        wildcarded(type),
        constructors,
        properties,
        rpcs,
        family,
        Map.copyOf(reached.records),
        List.copyOf(reached.openReferences),
        usage.warnings(),
        usage.namedClasses(),
        usage.privateClasses());
  }

  private void declare(Declaration declaration) {
    if (reached.declarations.putIfAbsent(declaration.name(), declaration) != null) {
      throw new Mistake(
          Problem.DUPLICATE_NAME,
          type,
          "a value type",
          declaration.name(),
          Objects.requireNonNull(Mark.of(type)).simpleName());
    }
  }

  private void checkKind() {
    if (type.getKind() != ElementKind.CLASS) {
      throw new Mistake(Problem.NOT_A_CLASS, type);
    }
    if (Mirrors.lineage(type).stream().anyMatch(Mark.STRUCT::isOn) && ActorClasses.isActor(type)) {
      throw new Mistake(Problem.ACTOR_AND_STRUCT, type);
    }
    TypeElement closed = isStruct ? Reflectability.closedSuperclass(mirrors, type) : null;
    if (closed != null) {
      throw new Mistake(
          Problem.INVALID_STRUCT,
          type,
          "It extends "
              + closed
              + ", whose fields the JDK hides. Hold that in a field instead, or remove the mark and name an adapter for it in @Schema(adapters = ...).");
    }
  }

  /** For a class whose code has to name it. */
  private boolean checkPlacement() {
    Element closed = Usage.privateLevel(type);
    if (closed != null) {
      findings.add(type, Problem.PRIVATE_CLASS, type, closed.getSimpleName());
      return false;
    }
    usage.named(type);
    return true;
  }

  private Attributes attributes() {
    Attributes attributes = Attributes.NONE;
    List<TypeElement> ancestors =
        Mirrors.lineage(type).stream().skip(1).filter(Mark.REPLICATED::isOn).toList();
    TypeElement parent = ActorClasses.parentOf(type);
    if (parent != null) {
      reached.uses.add(Mirrors.name(parent));
      attributes = attributes.with(Attributes.EXTENDS, GeneratedClasses.stem(parent));
    }
    String condition = Mark.REPLICATED.constant(type, "condition", "");
    // ALWAYS says something only where it may overrule an ancestor.
    if (!condition.isEmpty() && !(condition.equals("ALWAYS") && ancestors.isEmpty())) {
      attributes = attributes.with(Attributes.CONDITION, condition);
    }
    int netId = netId(type);
    if (netId == 0) {
      return attributes;
    } else if (netId < 0 || netId > MAX_FIXED_NET_ID) {
      findings.add(type, Problem.NET_ID_RANGE, netId);
    }
    ancestors.stream()
        .filter(ancestor -> netId(ancestor) != 0)
        .findFirst()
        .ifPresent(ancestor -> findings.add(type, Problem.NET_ID_INHERITED, type, ancestor));
    return attributes.with(Attributes.NET_ID, Integer.toString(netId));
  }

  private static int netId(TypeElement type) {
    return Mark.REPLICATED.value(type, "netId", Integer.class, 0);
  }

  private static TypeName wildcarded(TypeElement type) {
    TypeName[] wildcards = new TypeName[type.getTypeParameters().size()];
    Arrays.fill(wildcards, WildcardTypeName.subtypeOf(Object.class));
    if (!Mirrors.is(type, Modifier.STATIC)
        && type.getEnclosingElement() instanceof TypeElement outer
        && wildcarded(outer) instanceof ParameterizedTypeName generic) {
      return generic.nestedClass(type.getSimpleName().toString(), List.of(wildcards));
    }
    return wildcards.length == 0
        ? ClassName.get(type)
        : ParameterizedTypeName.get(ClassName.get(type), wildcards);
  }
}
