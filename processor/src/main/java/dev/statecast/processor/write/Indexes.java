package dev.statecast.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** The constants that name the index of each property or field. */
final class Indexes {
  /** The forms of a generated class's other constants. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "TYPE|INSTANCE|CODE_VERSION|(DESCRIPTION|USES|RPCS)(_\\d+)?|(.*_)?(SHAPE|HANDLE)");

  private final Map<String, String> constants = new LinkedHashMap<>();

  Indexes(List<String> members) {
    Names names = new Names();
    for (String member : members) {
      String stem = Words.constant(member);
      constants.put(member, names.claim(stem, RESERVED.matcher(stem).matches() ? "_INDEX" : ""));
    }
  }

  static Indexes of(MarkedClass marked) {
    return new Indexes(marked.properties().stream().map(Property::name).toList());
  }

  CodeBlock of(String member) {
    return CodeBlock.of("$L", Objects.requireNonNull(constants.get(member)));
  }

  void declareIn(TypeSpec.Builder type, Modifier... modifiers) {
    int index = 0;
    for (String constant : constants.values()) {
      type.addField(
          FieldSpec.builder(int.class, constant, Modifier.STATIC, Modifier.FINAL)
              .addModifiers(modifiers)
              .initializer("$L", index++)
              .build());
    }
  }
}
