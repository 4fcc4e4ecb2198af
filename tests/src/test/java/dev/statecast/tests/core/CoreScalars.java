package dev.statecast.tests.core;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every plain type, at every visibility. No initializer is zero, so a lost zero shows. */
@SuppressWarnings("UnusedVariable") // They are read by reflection.
@Replicated
class CoreScalars {
  enum Tide {
    EBB,
    FLOOD {}
  }

  @ReplicatedProperty public boolean flag = true;
  @ReplicatedProperty protected byte tiny = 1;
  @ReplicatedProperty short small = 1;
  @ReplicatedProperty private char letter = 'a';
  @ReplicatedProperty public int whole = 1;
  @ReplicatedProperty private long large = 1;
  @ReplicatedProperty private float single = 1;
  @ReplicatedProperty protected double wide = 1;
  @ReplicatedProperty private Boolean flagBox = true;
  @ReplicatedProperty Byte tinyBox = 1;
  @ReplicatedProperty public Short smallBox = 1;
  @ReplicatedProperty protected Character letterBox = 'a';
  @ReplicatedProperty private Integer wholeBox = 1;
  @ReplicatedProperty Long largeBox = 1L;
  @ReplicatedProperty Float singleBox = 1f;
  @ReplicatedProperty public Double wideBox = 1d;
  @ReplicatedProperty private String text = "a";
  @ReplicatedProperty private byte[] data = {1};
  @ReplicatedProperty private Tide tide = Tide.FLOOD;

  static List<Field> fields() {
    List<Field> fields = new ArrayList<>(List.of(CoreScalars.class.getDeclaredFields()));
    fields.removeIf(Field::isSynthetic);
    fields.sort(Comparator.comparing(Field::getName));
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }

  /** The fields by name, in a form in which equal means bit for bit. */
  Map<String, Object> values() throws IllegalAccessException {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Field field : fields()) {
      Object value = field.get(this);
      if (value instanceof Float number) {
        value = Float.floatToRawIntBits(number);
      } else if (value instanceof Double number) {
        value = Double.doubleToRawLongBits(number);
      } else if (value instanceof byte[] bytes) {
        value = Arrays.toString(bytes);
      }
      values.put(field.getName(), value);
    }
    return values;
  }
}
