package dev.statecast.processor.read;

import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The adapters that a schema or a library names. Valid for one round. */
final class Adapters {
  private static final String ADAPTER = "dev.statecast.annotations.Adapter";

  /** An adapter with its type arguments filled in, and the type that it converts to. */
  record Match(DeclaredType adapter, TypeMirror wire) {}

  private record Candidate(TypeElement adapter, TypeMirror adapts) {}

  private final Mirrors mirrors;
  private final List<Candidate> candidates = new ArrayList<>();

  Adapters(Mirrors mirrors) {
    this.mirrors = mirrors;
  }

  void add(TypeMirror named) {
    Mirrors.requireResolved(named);
    DeclaredType implemented = null;
    if (named.getKind() == TypeKind.DECLARED) {
      Mirrors.lineage(Mirrors.element(named))
          .forEach(type -> type.getInterfaces().forEach(Mirrors::requireResolved));
      implemented = mirrors.supertypes(Mirrors.element(named).asType()).get(ADAPTER);
    }
    if (implemented == null || implemented.getTypeArguments().isEmpty()) {
      throw new Mistake(Problem.INVALID_ADAPTER, named, "Implement Adapter<T, W>.");
    }
    implemented.getTypeArguments().forEach(Mirrors::requireResolved);
    TypeElement adapter = Mirrors.element(named);
    boolean inner = adapter.getNestingKind().isNested() && !Mirrors.is(adapter, Modifier.STATIC);
    boolean constructible =
        Mirrors.plainConstructor(adapter)
            .filter(
                constructor ->
                    !Mirrors.is(constructor, Modifier.PRIVATE)
                        && !mirrors.throwsChecked(constructor))
            .isPresent();
    if (inner || Mirrors.is(adapter, Modifier.ABSTRACT) || !constructible) {
      throw new Mistake(
          Problem.INVALID_ADAPTER,
          adapter,
          "Make it a concrete, top-level or static class, with a public constructor that has no arguments and no checked exceptions.");
    }
    if (candidates.stream().noneMatch(other -> other.adapter().equals(adapter))) {
      candidates.add(new Candidate(adapter, implemented.getTypeArguments().get(0)));
    }
  }

  /** Whether there is an adapter for some form of a class. */
  boolean adapts(TypeElement type) {
    return candidates.stream()
        .map(Candidate::adapts)
        .anyMatch(
            adapted ->
                adapted.getKind() == TypeKind.DECLARED && Mirrors.element(adapted).equals(type));
  }

  /**
   * The adapter for a type, or null. {@code Bag<? extends Item>} may use that of {@code Bag<Item>}.
   */
  @Nullable Match find(TypeMirror type) {
    Match exact = findExact(type);
    if (exact != null || type.getKind() != TypeKind.DECLARED) {
      return exact;
    }
    List<? extends TypeMirror> given = ((DeclaredType) type).getTypeArguments();
    if (given.stream().noneMatch(each -> each.getKind() == TypeKind.WILDCARD)
        || !adapts(Mirrors.element(type))) {
      return null;
    }
    TypeMirror[] bounds = given.stream().map(Bounds::upper).toArray(TypeMirror[]::new);
    return findExact(mirrors.types().getDeclaredType(Mirrors.element(type), bounds));
  }

  /** One that is not generic wins over one that is. */
  private @Nullable Match findExact(TypeMirror type) {
    List<DeclaredType> fitting = new ArrayList<>();
    for (Candidate candidate : candidates) {
      DeclaredType adapter = mirrors.instantiate(candidate.adapter(), candidate.adapts(), type);
      if (adapter != null) {
        fitting.add(adapter);
      }
    }
    if (fitting.stream().anyMatch(adapter -> adapter.getTypeArguments().isEmpty())) {
      fitting.removeIf(adapter -> !adapter.getTypeArguments().isEmpty());
    }
    if (fitting.isEmpty()) {
      return null;
    } else if (fitting.size() > 1) {
      throw new Mistake(Problem.DUPLICATE_ADAPTER, fitting.get(0), fitting.get(1), type);
    }
    DeclaredType implemented =
        Objects.requireNonNull(mirrors.supertypes(fitting.get(0)).get(ADAPTER));
    return new Match(fitting.get(0), implemented.getTypeArguments().get(1));
  }
}
