package dev.statecast.internal.construct;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependenciesTest {
  @Test
  void eachComesAfterWhatItNeedsAndOnceEvenInACycle() {
    Map<String, List<String>> needs =
        Map.of("a", List.of("c"), "b", List.of(), "c", List.of("d", "a"), "d", List.of());

    assertThat(Dependencies.inOrder(List.of("a", "b", "c", "d"), needs::get))
        .containsExactly("d", "c", "a", "b")
        .inOrder();
  }

  @Test
  void aLongChainNeedsNoStack() {
    List<Integer> chain = IntStream.range(0, 200_000).boxed().toList();

    List<Integer> ordered =
        Dependencies.inOrder(chain, at -> chain.subList(at + 1, Math.min(at + 2, chain.size())));

    assertThat(ordered).hasSize(chain.size());
    assertThat(ordered.get(0)).isEqualTo(199_999);
  }
}
