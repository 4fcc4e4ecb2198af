package dev.statecast.internal.schema;

import static com.google.common.truth.Truth.assertThat;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Released peers speak these numbers. A new one is added here, and none is ever changed. */
class WireNumbersTest {
  @Test
  void greetingFields() throws IllegalAccessException {
    assertThat(numbersOf(WireNumbers.GreetingField.class))
        .isEqualTo(
            "{1=CLOSE_REASON, 2=FINGERPRINT, 3=CONNECTION_ID, 4=ASSIGNED_ID,"
                + " 5=MAX_FRAME_BYTES, 6=LOCKED, 7=DESCRIPTION, 8=MORE_CONNECTION_IDS, 9=ACCEPTED,"
                + " 10=TOKEN, 11=MESSAGES_PER_SECOND, 12=RESUME_TOKEN, 13=GRACE_MILLIS, 14=ATTEMPT,"
                + " 15=ACK, 20=CREDENTIALS, 32=BYTES_PER_SECOND,"
                + " 33=CALLS_PER_FRAME, 34=MAX_HELD_BYTES, 35=PACKED_VERSION}");
  }

  @Test
  void frameFields() throws IllegalAccessException {
    assertThat(numbersOf(WireNumbers.FrameField.class))
        .isEqualTo(
            "{1=TICK, 2=UPDATES, 3=CALLS, 4=TIME, 5=BASE, 6=ACK, 7=PING, 8=ECHO, 9=HELD,"
                + " 10=INPUTS, 11=STEP_REPORT, 12=WAITED, 13=LATE, 14=MATCH}");
  }

  @Test
  void updateFields() throws IllegalAccessException {
    assertThat(numbersOf(WireNumbers.UpdateField.class))
        .isEqualTo(
            "{1=CHANNEL, 2=LEFT, 3=DESTROYED, 4=ENTERED, 5=ENTERED_CLASSES, 6=DATA,"
                + " 7=CHILDREN, 8=PARENTS, 9=OWNER_ONLY, 14=DELTAS, 15=PACKED_DATA}");
  }

  @Test
  void callFields() throws IllegalAccessException {
    assertThat(numbersOf(WireNumbers.CallField.class))
        .isEqualTo(
            "{1=KIND, 2=NUMBER, 3=NET_ID, 4=REQUEST, 5=VALUES, 6=TEXT, 7=SERIAL, 8=PREVIOUS,"
                + " 9=CALLER, 10=TRAIL, 11=SEQUENCE}");
  }

  @Test
  void callKinds() {
    assertThat(numbersOf(CallKind::of))
        .isEqualTo(
            "{0=EVENT, 1=RPC, 2=RESULT, 3=FAILURE, 4=SUBSCRIBE, 5=UNSUBSCRIBE, 6=RECALL,"
                + " 7=RETURN, 8=DESPAWN, 9=NOTE}");
  }

  @Test
  void listFields() throws IllegalAccessException {
    assertThat(numbersOf(WireNumbers.ListField.class))
        .isEqualTo("{1=SIZE, 2=COMPLETE, 3=INDEXES, 4=VALUES, 5=NULLS}");
  }

  @Test
  void mapFields() throws IllegalAccessException {
    assertThat(numbersOf(WireNumbers.MapField.class)).isEqualTo("{1=COMPLETE, 2=ENTRIES}");
  }

  @Test
  void entryFields() throws IllegalAccessException {
    assertThat(numbersOf(WireNumbers.EntryField.class))
        .isEqualTo("{1=KEY, 2=VALUE, 3=REMOVED, 4=APPENDED, 5=PLACE}");
  }

  private static String numbersOf(IntFunction<Enum<?>> byNumber) {
    Map<Integer, Enum<?>> found = new TreeMap<>();
    for (int number = -1; number < 100; number++) {
      found.compute(number, (key, none) -> byNumber.apply(key));
    }
    return found.toString();
  }

  private static String numbersOf(Class<?> table) throws IllegalAccessException {
    Map<Integer, String> names = new TreeMap<>();
    for (Field field : table.getFields()) {
      assertThat(names.put(field.getInt(null), field.getName())).isNull();
    }
    return names.toString();
  }
}
