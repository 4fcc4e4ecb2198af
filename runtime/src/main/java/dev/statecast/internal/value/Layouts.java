package dev.statecast.internal.value;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds layouts and codecs from a description. What it returns may be shared by threads. */
public final class Layouts {
  /** A declaration, and the precision that it takes from the property that holds it. */
  private record Variant(String name, @Nullable String precision) {}

  private final Description description;
  private final Supplier<ClassNumbers> classes;
  private final Map<Variant, Layout> built = new HashMap<>();
  private final Deque<Runnable> waiting = new ArrayDeque<>();

  /** For values that never become Java's, or hold no {@code Class}. */
  public Layouts(Description description) {
    this(
        description,
        () -> {
          throw new IllegalStateException("no schema gives these classes their numbers");
        });
  }

  public Layouts(Description description, Supplier<ClassNumbers> classes) {
    this.classes = classes;
    this.description = description;
  }

  /** The layout of a class's layer or of a struct. */
  public Layout of(Declaration declaration) {
    Variant whole = new Variant(declaration.name(), null);
    build(whole, declaration);
    while (!waiting.isEmpty()) {
      waiting.remove().run();
    }
    return built(whole);
  }

  /** Whether a value of this type can hold a reference, at any depth. */
  public boolean holdsReferences(WireType type) {
    return holds(type, part -> part.kind() == WireType.Kind.ACTOR);
  }

  /** Whether a value of this type can hold a set or a map that has references in its keys. */
  public boolean hashesReferences(WireType type) {
    return holds(type, part -> part.kind().isKeyed() && holdsReferences(part.arguments().get(0)));
  }

  private boolean holds(WireType type, Predicate<WireType> wanted) {
    Set<WireType> seen = new HashSet<>();
    Deque<WireType> open = new ArrayDeque<>();
    for (WireType next = type; next != null; next = open.poll()) {
      if (wanted.test(next)) {
        return true;
      }
      open.addAll(next.arguments());
      if (next.kind().isNamed() && next.kind() != WireType.Kind.ENUM && seen.add(next)) {
        description.require(next).members().forEach(member -> open.add(member.requireType()));
      }
    }
    return false;
  }

  private Codec codec(Member member, String path) {
    WireType type = member.requireType();
    String precision = member.attributes().get(Attributes.PRECISION);
    return switch (type.kind()) {
      case BOOL, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE -> new PrimitiveCodec(type.kind());
      case STRING, BYTES -> new BytesCodec();
      case ACTOR -> new ReferenceCodec();
      case ENUM -> {
        Declaration declaration = description.require(type);
        yield declaration.classBound() == null
            ? new EnumCodec(declaration)
            : new ClassCodec(declaration, classes);
      }
      case STRUCT, UNION -> namedCodec(type, precision);
      case OPTIONAL -> {
        Layout layout = layout(path, type, precision);
        yield new StructCodec(() -> layout);
      }
      case LIST -> new ListCodec(layout(path, type, precision));
      case SET, MAP -> new MapCodec(layout(path, type, precision));
    };
  }

  // A struct may hold itself, so its codec finds its layout once all layouts are built.
  private Codec namedCodec(WireType type, @Nullable String precision) {
    Variant variant = new Variant(type.name(), precision);
    Declaration declaration = description.require(type);
    waiting.add(() -> build(variant, declaration));
    return type.kind() == WireType.Kind.UNION
        ? new UnionCodec(() -> built(variant))
        : new StructCodec(() -> built(variant));
  }

  private void build(Variant variant, Declaration declaration) {
    if (!built.containsKey(variant)) {
      List<Member> members = new ArrayList<>();
      declaration.members().forEach(member -> members.add(rounded(member, variant.precision)));
      built.put(variant, new Layout(variant.name, true, members, this::codec));
    }
  }

  private Layout built(Variant variant) {
    return Objects.requireNonNull(built.get(variant), variant.name);
  }

  private Layout layout(String path, WireType container, @Nullable String precision) {
    List<Member> members = new ArrayList<>();
    for (WireType argument : container.arguments()) {
      Member member = new Member("value", members.size() + 1, argument, Attributes.NONE);
      // Two rounded keys might become one.
      boolean isKey = members.isEmpty() && container.kind().isKeyed();
      members.add(isKey ? member : rounded(member, precision));
    }
    return new Layout(path, false, members, this::codec);
  }

  private static Member rounded(Member member, @Nullable String precision) {
    if (precision == null) {
      return member;
    }
    return member.with(member.attributes().with(Attributes.PRECISION, precision));
  }
}
