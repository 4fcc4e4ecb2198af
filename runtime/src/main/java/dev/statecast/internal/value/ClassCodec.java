package dev.statecast.internal.value;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@code Class}, as an enum whose constants are a schema's classes within the bound. A state
 * message's codec is built before any schema, so it has no constants and holds any number.
 */
public final class ClassCodec extends EnumCodec {
  public final Supplier<ClassNumbers> classes;

  ClassCodec(Declaration declaration, Supplier<ClassNumbers> classes) {
    super(declaration);
    this.classes = classes;
  }

  @Override
  public @Nullable Member constant(int number) {
    return declaration.members().isEmpty() && number > 0
        ? new Member("class " + number, number, null, Attributes.NONE)
        : super.constant(number);
  }

  @Override
  String describe(int number, SenderNames names) {
    return names.ofClass(number);
  }
}
