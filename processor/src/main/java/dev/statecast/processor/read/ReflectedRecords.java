package dev.statecast.processor.read;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The records that the runtime may reach by reflection, since a private class is part of them. */
public final class ReflectedRecords {
  private ReflectedRecords() {}

  /** What a shrinker must keep of those in a description. */
  public static Stream<String> keepRules(Mirrors mirrors, Description description) {
    return description.declarations().stream()
        .filter(each -> each.kind() == Declaration.Kind.STRUCT)
        .map(each -> mirrors.find(Member.classOf(each.name())))
        .filter(Objects::nonNull)
        .filter(type -> type.getKind() == ElementKind.RECORD && mayBeReflected(type))
        .map(
            type ->
                "-keep class "
                    + mirrors.elements().getBinaryName(type)
                    + " { !static <fields>; <init>(...); }\n");
  }

  private static boolean mayBeReflected(TypeElement record) {
    return mayBePrivate(record.asType())
        || record.getRecordComponents().stream().anyMatch(each -> mayBePrivate(each.asType()));
  }

  private static boolean mayBePrivate(TypeMirror type) {
    return Bounds.hasVariable(type) || Bounds.hasPart(type, ReflectedRecords::isPrivate);
  }

  private static boolean isPrivate(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED && Usage.privateLevel(Mirrors.element(type)) != null;
  }
}
