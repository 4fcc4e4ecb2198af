package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class GenericStructsTest extends ServerAndClient {
  @ReplicatedStruct
  static class Gauge<T> {
    private T value;
    final T limit;
    Gauge<T> next;

    Gauge(T limit) {
      this.limit = limit;
    }
  }

  static class TextGauge extends Gauge<String> {
    int lines;

    TextGauge() {
      super("end");
    }
  }

  static class Logged<T> extends Gauge<T> {
    final List<T> log = new ArrayList<>();

    Logged(T limit) {
      super(limit);
    }
  }

  @ReplicatedStruct
  static class Necklace<T> {
    Bead bead;

    @ReplicatedStruct
    class Bead {
      int size;

      Object necklace() {
        return Necklace.this;
      }
    }
  }

  @ReplicatedStruct
  static class Everything<T> {
    boolean flag;
    byte tiny;
    short small;
    char letter;
    int whole;
    long large;
    float real;
    double exact;
    final long id;
    T[] others;

    Everything(long id) {
      this.id = id;
    }

    List<Object> content() {
      return List.of(
          flag, tiny, small, letter, whole, large, real, exact, id, Arrays.toString(others));
    }
  }

  @Replicated
  static class Dashboard {
    @ReplicatedProperty(precision = 0.5)
    final Gauge<Float> fuel = new Gauge<>(10f);

    @ReplicatedProperty Gauge<String> label;
    @ReplicatedProperty TextGauge text;
    @ReplicatedProperty Gauge<Dashboard> twin;
    @ReplicatedProperty Everything<String> everything;
    @ReplicatedProperty Necklace<String> necklace = new Necklace<>();
  }

  @Test
  void eachUseHasItsOwnArgumentsAndSubclasses() throws IOException {
    Dashboard board = new Dashboard();
    board.fuel.value = 2.5f;
    Logged<String> logged = new Logged<>("z");
    logged.log.add("a");
    logged.next = new TextGauge();
    board.label = logged;
    board.text = new TextGauge();
    board.text.lines = 3;
    board.twin = new Gauge<>(board);
    board.necklace.bead = board.necklace.new Bead();
    board.necklace.bead.size = 2;

    for (Dashboard copy : copies(board)) {
      assertThat(copy.fuel.value).isEqualTo(2.5f);
      assertThat(copy.label.limit).isEqualTo("z");
      assertThat(((Logged<String>) copy.label).log).containsExactly("a");
      assertThat(copy.label.next).isInstanceOf(TextGauge.class);
      assertThat(copy.text.lines).isEqualTo(3);
      assertThat(copy.twin.limit).isSameInstanceAs(copy);
      assertThat(copy.necklace.bead.size).isEqualTo(2);
      assertThat(copy.necklace.bead.necklace()).isSameInstanceAs(copy.necklace);
    }
  }

  @Test
  void everyPrimitiveIsExact() throws IOException {
    Everything<String> all = new Everything<>(Long.MIN_VALUE);
    all.flag = true;
    all.tiny = -3;
    all.small = -300;
    all.letter = '\uffff';
    all.whole = -70_000;
    all.large = 1L << 40;
    all.real = -0f;
    all.exact = 0.1;
    all.others = new String[] {"x", null};
    Dashboard board = new Dashboard();
    board.everything = all;

    for (Dashboard copy : copies(board)) {
      assertThat(copy.everything.content()).isEqualTo(all.content());
    }
  }
}
