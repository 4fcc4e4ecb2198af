package dev.statecast.internal.identity;

import static com.google.common.truth.Truth.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ClusterMessageTest {
  /** Released peers speak these numbers. A new one is added here, and none is ever changed. */
  @Test
  void eachMessageKeepsItsNumber() {
    Map<Integer, ClusterMessage> found = new TreeMap<>();
    for (int number = -1; number < 100; number++) {
      found.compute(number, (key, none) -> ClusterMessage.of(key));
    }

    assertThat(found.toString())
        .isEqualTo(
            "{0=CLOCK, 1=MOVED, 2=RESEND, 3=HELD, 4=WATCH, 5=OFFER, 6=ACCEPT, 7=PAYLOAD,"
                + " 8=SETTLED, 9=FREED, 10=WHO, 11=CLIENT, 12=INTEREST, 13=LOGOUT,"
                + " 14=CHANNEL_CLOSED, 15=METADATA, 16=CLAIMS, 17=SOUGHT, 18=SAVED, 19=LOADED,"
                + " 20=SUPERSEDED, 21=ARE_ALIVE, 22=DEAD, 23=SKIP}");
  }
}
