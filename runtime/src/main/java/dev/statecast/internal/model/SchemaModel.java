package dev.statecast.internal.model;

import dev.statecast.annotations.Replicated;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A schema's classes, by number, name and Java class. */
public final class SchemaModel {
  public final String name;

  /** Whether a lock file gave the numbers, so that they hold across versions. */
  public final boolean locked;

  public final Description description;

  /** A hash of the description; peers with the same one need not compare schemas. */
  public final byte[] fingerprint;

  /** In the order of their numbers. */
  public final List<ClassModel> classes;

  public final CallTable calls;

  private final @Nullable ClassModel[] byNumber;
  private final Map<String, ClassModel> byName = new HashMap<>();
  private final Map<Class<?>, ClassModel> byType = new ConcurrentHashMap<>();

  /** The sources come in the order of their numbers. */
  public SchemaModel(String name, boolean locked, List<LayerSource> sources, CallTable calls) {
    this.name = name;
    this.calls = calls;
    this.locked = locked;
    description = join(sources, calls);
    fingerprint = hash(description.toString());
    byNumber = new ClassModel[sources.isEmpty() ? 0 : sources.get(sources.size() - 1).number() + 1];
    Map<String, Integer> indexes = new HashMap<>();
    sources.forEach(source -> indexes.put(source.state().name, indexes.size()));
    List<ClassModel> all = new ArrayList<>();
    sources.forEach(source -> all.add(build(source.state().name, sources, indexes)));
    classes = List.copyOf(all);
  }

  public @Nullable ClassModel byNumber(int number) {
    return number >= 0 && number < byNumber.length ? byNumber[number] : null;
  }

  public @Nullable ClassModel byName(String className) {
    return byName.get(className);
  }

  /** The class as which instances of a Java class replicate, or an exception that says why not. */
  public ClassModel require(Class<?> type) {
    ClassModel known = byType.get(type);
    if (known != null) {
      return known;
    }
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      ClassModel ancestor = byType.get(each);
      if (ancestor != null) {
        byType.put(type, ancestor);
        return ancestor;
      } else if (each.isAnnotationPresent(Replicated.class)) {
        String problem = each.getName() + " is @Replicated but not in " + name + "Schema";
        throw new IllegalArgumentException(
            problem + "; rebuild the project, or add the class's module to the schema");
      }
    }
    throw new IllegalArgumentException(
        type.getName() + " is not @Replicated, and has no superclass that is");
  }

  private ClassModel build(
      String className, List<LayerSource> sources, Map<String, Integer> indexes) {
    ClassModel model = byName.get(className);
    if (model == null) {
      Declaration declaration = description.require(Declaration.Kind.CLASS, className);
      String superclass = declaration.superclass();
      int index = Objects.requireNonNull(indexes.get(className));
      ClassModel parent = superclass == null ? null : build(superclass, sources, indexes);
      model = new ClassModel(index, sources.get(index), declaration, parent);
      byName.put(className, model);
      byNumber[model.number] = model;
      byType.put(model.type, model);
    }
    return model;
  }

  private static Description join(List<LayerSource> sources, CallTable calls) {
    List<Declaration> all = calls.declarations();
    for (LayerSource source : sources) {
      for (Declaration each : source.state().description.declarations()) {
        if (each.kind() != Declaration.Kind.CLASS) {
          all.add(each);
        } else if (each.name().equals(source.state().name)) {
          all.add(each.withNumber(source.number()));
        }
      }
    }
    return new Description(all);
  }

  private static byte[] hash(String text) {
    try {
      return Arrays.copyOf(
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)), 16);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
