package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;
import org.jspecify.annotations.Nullable;

/**
 * The Java class behind a declaration.
 *
 * @param parent for an actor's class, the qualified name of its nearest ancestor in a schema
 */
public record Origin(ClassName type, Marking marking, @Nullable String parent) {
  /** How a class comes to be in a schema, from the strongest claim on a name to the weakest. */
  public enum Marking {
    /** Its mark gives its name. */
    NAMED,
    MARKED,
    /** It is a subclass with no mark of its own. */
    INHERITED
  }
}
