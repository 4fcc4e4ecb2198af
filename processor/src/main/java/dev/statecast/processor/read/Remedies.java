package dev.statecast.processor.read;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Says what to do about a class that no property can hold. */
final class Remedies {
  private static final String ASSET =
      "list it in @Schema(assets = ...) if both sides already have its objects";

  /** The artifacts that this project publishes, by a pattern for the classes that they cover. */
  private static final Map<String, String> ARTIFACTS =
      Map.of(
          "statecast-gdx",
              "com\\.badlogic\\.gdx\\.(math\\..*|graphics\\.Color|utils\\.(\\w*(Array|Map|Set|Queue)|Bits))",
          "statecast-joml", "org\\.joml\\..*");

  private final Mirrors mirrors;
  private final Libraries libraries;
  private final TypeElement user;

  Remedies(Mirrors mirrors, Libraries libraries, TypeElement user) {
    this.mirrors = mirrors;
    this.libraries = libraries;
    this.user = user;
  }

  /** For a field that has to travel only because its class extends a struct. */
  static String ofSubclassField(TypeElement subclass, String field) {
    return String.format(
        "%1$s travels because it extends a struct: make %2$s transient, or mark %1$s"
            + " @ReplicatedAsParent if it is to arrive as its parent.",
        subclass.getSimpleName(), field);
  }

  /** Whether it is one of JOML's interfaces, which no actor implements. */
  boolean isReadOnlyValue(TypeElement type) {
    return Mirrors.name(type).startsWith("org.joml.") && missingArtifact(type) != null;
  }

  private @Nullable String missingArtifact(TypeElement type) {
    for (Map.Entry<String, String> artifact : ARTIFACTS.entrySet()) {
      if (Mirrors.name(type).matches(artifact.getValue()) && !libraries.serves(type, user)) {
        return "Add dev.statecast:"
            + artifact.getKey()
            + " to the dependencies, and require it in module-info.java if there is one";
      }
    }
    return null;
  }

  /** The fix that fits best, as a sentence without its full stop. */
  String of(DeclaredType unsupported) {
    TypeElement type = Mirrors.element(unsupported);
    Set<String> supertypes = mirrors.supertypes(unsupported).keySet();
    String adapted = adaptedSuperclass(type);
    String artifact = missingArtifact(type);
    if (artifact != null) {
      return artifact;
    } else if (supertypes.contains("java.util.Collection")
        || supertypes.contains("java.util.Map")) {
      return "Declare it as a final List, Set, Queue or Map, which keeps its class on a replica";
    } else if (adapted != null) {
      return "Declare it as a final " + adapted + ", which keeps its class on a replica";
    } else if (Mirrors.name(type).equals("java.lang.Object")) {
      return "Declare the class or the sealed type of what it holds";
    } else if (holdsResource(type)) {
      return "It holds a resource of this machine: " + ASSET;
    } else if (isOwn(type)) {
      return "Mark it @Replicated if it is an actor or @ReplicatedStruct if it is a value, or "
          + ASSET;
    } else if (Reflectability.obstacle(mirrors, type, user) == null) {
      return "List it in @Schema(structs = "
          + type.getSimpleName()
          + ".class) if it is a value, or "
          + ASSET;
    }
    return "Use another type, or " + ASSET;
  }

  private @Nullable String adaptedSuperclass(TypeElement type) {
    return Mirrors.lineage(type).stream()
        .skip(1)
        .filter(above -> libraries.serves(above, user) && libraries.adapts(above))
        .map(above -> above.getSimpleName().toString())
        .findFirst()
        .orElse(null);
  }

  /** Such as a texture, or a region that has one in a field. */
  private boolean holdsResource(TypeElement type) {
    Stream<TypeMirror> fields =
        isOwn(type)
            ? Stream.of()
            : Mirrors.lineage(type).stream()
                .flatMap(level -> ElementFilter.fieldsIn(level.getEnclosedElements()).stream())
                .filter(field -> !Mirrors.is(field, Modifier.STATIC))
                .map(Element::asType);
    return Stream.concat(Stream.of(type.asType()), fields)
        .flatMap(each -> mirrors.supertypes(each).keySet().stream())
        .anyMatch(name -> name.equals("java.lang.AutoCloseable") || name.endsWith(".Disposable"));
  }

  /** No compiler says whether a class has a source, so its package has to tell. */
  private boolean isOwn(TypeElement type) {
    String[] theirs = mirrors.packageOf(type).split("\\.", -1);
    String[] ours = mirrors.packageOf(user).split("\\.", -1);
    boolean startsWithDomain = ours[0].length() <= 3 && ours.length > 1 && theirs.length > 1;
    return theirs[0].equals(ours[0]) && (!startsWithDomain || theirs[1].equals(ours[1]));
  }
}
