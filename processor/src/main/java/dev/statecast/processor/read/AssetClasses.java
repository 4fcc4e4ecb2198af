package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.shape.AssetValue;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The classes whose objects a schema takes for assets. */
final class AssetClasses {
  private final Mirrors mirrors;
  private final Set<String> listed = new HashSet<>();

  AssetClasses(Mirrors mirrors) {
    this.mirrors = mirrors;
  }

  /** Notes a class that {@code Schema} lists. */
  void list(TypeMirror named) {
    Mirrors.requireResolved(named);
    if (named.getKind() != TypeKind.DECLARED
        || Mirrors.name((DeclaredType) named).startsWith("java.lang.")) {
      throw new Mistake(Problem.INVALID_ASSET, named, "List the class of the objects themselves.");
    } else if (isMarked(Mirrors.element(named))) {
      throw new Mistake(
          Problem.INVALID_ASSET, named, "Remove the mark that it has or inherits, or its entry.");
    }
    listed.add(Mirrors.name((DeclaredType) named));
  }

  private static boolean isMarked(TypeElement type) {
    return Mark.of(type) != null || StructClasses.nearestMarked(type) != null;
  }

  /** The shape of a listed class or of a subtype, by the nearest entry; null for any other. */
  @Nullable AssetValue find(DeclaredType type, Usage usage) {
    if (listed.isEmpty() || isMarked(Mirrors.element(type))) {
      return null;
    }
    for (DeclaredType above : mirrors.supertypes(type).values()) {
      if (listed.contains(Mirrors.name(above))) {
        TypeElement entry = Mirrors.element(above);
        usage.namedOrPrivate(entry);
        return new AssetValue(TypeName.get(type), ClassName.get(entry));
      }
    }
    return null;
  }
}
