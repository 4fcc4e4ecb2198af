package dev.statecast.inspector;

import static java.util.stream.Collectors.joining;

import dev.statecast.internal.value.JsonPrinter;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes this package's records as JSON objects, off the game's thread. */
final class Json {
  private Json() {}

  static String write(@Nullable Object value) {
    if (value instanceof String text) {
      return JsonPrinter.quote(text);
    } else if (value instanceof List<?> list) {
      return list.stream().map(Json::write).collect(joining(",", "[", "]"));
    } else if (value instanceof Record record) {
      return Arrays.stream(record.getClass().getRecordComponents())
          .map(part -> write(part.getName()) + ":" + write(read(record, part)))
          .collect(joining(",", "{", "}"));
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    }
    throw new IllegalArgumentException("no JSON form for a " + value.getClass());
  }

  private static @Nullable Object read(Record record, RecordComponent part) {
    try {
      return part.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read " + part, e);
    }
  }
}
