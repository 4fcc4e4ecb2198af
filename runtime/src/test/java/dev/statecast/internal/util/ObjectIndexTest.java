package dev.statecast.internal.util;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ObjectIndexTest {
  private record Holder(Object key) {}

  @Test
  void additionsAreFoundAndRemovedWhetherOrNotTheirBatchIsFull() {
    ObjectIndex<Holder> index = new ObjectIndex<>((holder, key) -> holder.key == key);
    List<Holder> holders = Stream.generate(Object::new).map(Holder::new).limit(600).toList();
    holders.forEach(holder -> index.add(holder.key, holder));

    index.remove(holders.get(599).key, holders.get(599));

    assertThat(index.find(holders.get(599).key)).isNull();
    for (Holder holder : holders.subList(0, 599)) {
      assertThat(index.find(holder.key)).isSameInstanceAs(holder);
    }
  }
}
