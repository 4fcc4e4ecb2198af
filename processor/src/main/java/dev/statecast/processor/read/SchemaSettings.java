package dev.statecast.processor.read;

import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.shape.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What a compilation's {@code Schema} annotation says. Valid for one round.
 *
 * @param holder the annotated class or package, or null if there is none
 * @param included the qualified names of marked classes
 */
public record SchemaSettings(
    @Nullable Element holder, String stem, TypeSupport types, List<String> included) {
  private static final String DEFAULT_STEM = "Game";

  /** Reads the first of the holders; any other is a mistake. */
  public static SchemaSettings read(Mirrors mirrors, List<Element> holders, Findings findings) {
    TypeSupport types = new TypeSupport(mirrors);
    if (holders.isEmpty()) {
      return new SchemaSettings(null, DEFAULT_STEM, types, List.of());
    }
    Element holder = holders.get(0);
    holders.stream()
        .skip(1)
        .forEach(other -> findings.add(other, Problem.DUPLICATE_SCHEMA, holder, other));
    List<String> stem = new ArrayList<>();
    List<String> included = new ArrayList<>();
    findings.attempt(
        holder,
        () ->
            stem.add(
                GeneratedClasses.requireIdentifier(
                    Mark.SCHEMA.value(holder, "name", String.class, DEFAULT_STEM))));
    forEachClass(holder, "adapters", findings, types.adapters::add);
    forEachClass(holder, "structs", findings, types.structs()::list);
    forEachClass(holder, "assets", findings, types.assets::list);
    forEachClass(holder, "include", findings, type -> included.addAll(classesOf(type)));
    return new SchemaSettings(
        holder, stem.isEmpty() ? DEFAULT_STEM : stem.get(0), types, List.copyOf(included));
  }

  private static void forEachClass(
      Element holder, String name, Findings findings, Consumer<TypeMirror> action) {
    findings.attempt(
        holder,
        () ->
            Mark.SCHEMA
                .classes(holder, name)
                .forEach(type -> findings.attempt(holder, () -> action.accept(type))));
  }

  private static List<String> classesOf(TypeMirror included) {
    Mirrors.requireResolved(included);
    if (included.getKind() == TypeKind.DECLARED) {
      TypeElement type = Mirrors.element(included);
      if (Mark.isListed(type)) {
        return List.of(Mirrors.name(type));
      } else if (GeneratedClasses.derivesFrom(type, Api.WORLD_SCHEMA)) {
        return GeneratedClasses.uses(type);
      }
    }
    throw new Mistake(Problem.INVALID_INCLUDE, included);
  }
}
