package dev.statecast.internal.construct;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out from class files what the final fields of one class's objects start as, so that an
 * object's own part is told from a constant, which must not be filled.
 */
final class Origins {
  /** How deep calls and fields are followed. */
  private static final int MAX_DEPTH = 8;

  private final @Nullable ClassLoader loader;
  private final String typeName;
  private final boolean isStruct;
  private final Map<String, Optional<ClassFile>> files = new HashMap<>();
  private final Map<List<String>, Origin> found = new HashMap<>();
  private int depth;

  /** In a struct, every field that is not transient is a property. */
  Origins(Class<?> type, boolean isStruct) {
    loader = type.getClassLoader();
    typeName = ClassFile.nameOf(type);
    this.isStruct = isStruct;
  }

  /** Unknown where class files cannot be read, as on Android. */
  Origin ofProperty(Class<?> declarer, String field) {
    ClassFile file = file(ClassFile.nameOf(declarer));
    if (file == null) {
      return Origin.UNKNOWN;
    }
    Origin origin = stored(file, field);
    return origin == Origin.PARAMETER && passesShared() ? Origin.SHARED : origin;
  }

  /** Whether any {@code this(...)} or {@code super(...)} may be given something shared. */
  private boolean passesShared() {
    for (ClassFile file : lineage(typeName)) {
      for (Map.Entry<String, ByteBuffer> method : file.code.entrySet()) {
        if (method.getKey().startsWith("<init>")
            && new OriginTrace(this, file, method.getValue(), Origin.PARAMETER).passesShared) {
          return true;
        }
      }
    }
    return false;
  }

  /** What an instruction reads from a field of the owner, or of one of its parts. */
  Origin ofField(ClassFile.Member field) {
    for (ClassFile file : lineage(field.owner())) {
      ClassFile.Declared declared = file.fields.get(field.name());
      if (declared == null) {
        continue;
      }
      boolean isOwners = lineage(typeName).contains(file);
      if (declared.isMarked()
          || (isStruct && isOwners && !Modifier.isTransient(declared.flags()))) {
        return Origin.SHARED;
      }
      Origin origin = follow(List.of(file.name, field.name()), () -> stored(file, field.name()));
      return origin == Origin.PARAMETER && !isOwners ? Origin.SHARED : origin.or(Origin.OWN);
    }
    return Origin.UNKNOWN;
  }

  /** What a method returns. One of the owner's own class is taken as that class overrides it. */
  Origin ofResult(ClassFile.Member method, boolean isVirtual) {
    boolean isOwners =
        isVirtual && lineage(typeName).stream().anyMatch(file -> file.name.equals(method.owner()));
    for (ClassFile file : lineage(isOwners ? typeName : method.owner())) {
      ByteBuffer code = file.code.get(method.name() + method.descriptor());
      if (code != null) {
        return follow(
            List.of(file.name, method.name(), method.descriptor()),
            () -> new OriginTrace(this, file, code, Origin.OWN).returned);
      }
    }
    return Origin.UNKNOWN;
  }

  private Origin stored(ClassFile file, String field) {
    Origin origin = Origin.NEW;
    for (ByteBuffer code : file.code.values()) {
      if (file.sets(code, field)) {
        origin =
            origin.or(
                new OriginTrace(this, file, code, Origin.PARAMETER)
                    .stored.getOrDefault(field, Origin.NEW));
      }
    }
    return origin;
  }

  /** Each question is worked out once. One that leads back to itself learns nothing new there. */
  private Origin follow(List<String> question, Supplier<Origin> work) {
    Origin known = found.get(question);
    if (known != null || depth == MAX_DEPTH) {
      return known != null ? known : Origin.UNKNOWN;
    }
    found.put(question, Origin.UNKNOWN);
    depth++;
    Origin origin = work.get();
    depth--;
    found.put(question, origin);
    return origin;
  }

  private List<ClassFile> lineage(String name) {
    List<ClassFile> lineage = new ArrayList<>();
    for (ClassFile file = file(name); file != null; file = file(file.superclass)) {
      lineage.add(file);
    }
    return lineage;
  }

  private @Nullable ClassFile file(String name) {
    return name.startsWith("java/")
        ? null
        : files
            .computeIfAbsent(name, key -> Optional.ofNullable(ClassFile.read(loader, key)))
            .orElse(null);
  }
}
