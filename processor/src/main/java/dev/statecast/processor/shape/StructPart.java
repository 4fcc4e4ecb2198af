package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import java.util.ArrayList;
import java.util.List;

/** A struct class, or what a subclass adds to one, as the runtime's {@code StructClass} is told. */
public sealed interface StructPart {
  /** The lines of an expression for it, with other code before and after. */
  Block write(Code before, ShapeScope scope, Code after);

  /** The lines of an expression for a list of parts. */
  static Block writeAll(Code before, List<StructPart> parts, ShapeScope scope, Code after) {
    Block items = new Block();
    for (int i = 0; i < parts.size(); i++) {
      Code end = i < parts.size() - 1 ? Code.of(",") : Code.of(")$L", after);
      items.add(parts.get(i).write(Code.of(""), scope, end));
    }
    return new Block().line("$L$T.of(", before, List.class).continueWith(items);
  }

  /** A marked subclass, which the class generated beside it describes. */
  record Generated(ClassName struct) implements StructPart {
    @Override
    public Block write(Code before, ShapeScope scope, Code after) {
      return new Block().line("$L$T.asSubclass()$L", before, struct, after);
    }
  }

  /** A field that the runtime reaches by reflection. */
  record Field(String name, ValueShape shape, boolean isFinal, Attributes attributes) {
    public Member member(int number) {
      return new Member(name, number, shape.wire(), attributes);
    }
  }

  /**
   * Any other class.
   *
   * @param start an expression for the class with no fields so far
   * @param fields in the order of their numbers, as are the subclasses
   */
  record Reflected(
      Code start, List<Field> fields, List<String> constructors, List<StructPart> subclasses)
      implements StructPart {
    @Override
    public Block write(Code before, ShapeScope scope, Code after) {
      Code own = Code.of("$L$L", before, withoutSubclasses(scope));
      return subclasses.isEmpty()
          ? new Block().line("$L$L", own, after)
          : writeAll(Code.of("$L.subclasses(", own), subclasses, scope, Code.of(")$L", after));
    }

    List<ValueShape> shapes() {
      return fields.stream().map(Field::shape).toList();
    }

    /** An expression for the class's own fields and constructors. */
    public Code withoutSubclasses(ShapeScope scope) {
      List<Code> calls = new ArrayList<>(List.of(start));
      for (Field field : fields) {
        String method = field.isFinal() && field.shape().updatesInPlace() ? "filled" : "field";
        calls.add(Code.of(".$L($S, $L)", method, field.name(), field.shape().shape(scope)));
      }
      if (!constructors.isEmpty()) {
        calls.add(
            Code.of(
                ".constructors($L)",
                Code.join(constructors.stream().map(each -> Code.of("$S", each)).toList(), ", ")));
      }
      return Code.join(calls, "");
    }
  }
}
