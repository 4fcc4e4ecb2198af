package dev.statecast.processor.model;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.shape.ValueShape;
import org.jspecify.annotations.Nullable;

/** A property of a layer, or a field of a struct. */
public record Property(
    String name, ValueShape shape, Access access, Attributes attributes, @Nullable Call onChange) {
  public Member member(int number) {
    return new Member(name, number, shape.wire(), attributes);
  }
}
