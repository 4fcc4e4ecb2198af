package dev.statecast.processor.model;

import dev.statecast.processor.shape.StructPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a marked struct's generated class says of the classes above and below it.
 *
 * @param subclasses the direct ones, in the order of their numbers
 * @param asSubclass what it adds to its parent, or null if no generated class asks
 * @param isGeneric whether each user describes the struct and its subclasses for itself
 * @param descendants the qualified names of all classes below it, for other modules
 */
public record StructFamily(
    List<StructPart> subclasses,
    StructPart.@Nullable Reflected asSubclass,
    boolean isGeneric,
    List<String> descendants) {
  public static final StructFamily NONE = new StructFamily(List.of(), null, false, List.of());
}
