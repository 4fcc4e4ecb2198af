package dev.statecast.internal.asset;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AssetTableTest {
  private record Kind() {}

  private final AssetTable table = new AssetTable();
  private final Kind first = new Kind();
  private final Kind second = new Kind();

  @Test
  void anObjectGoesByItsIdentityAndItsFirstId() {
    table.add(Kind.class, Map.of("blade", first)).add(Kind.class, Map.of("sword", first));

    assertThat(table.idOf(Kind.class, first)).isEqualTo("blade");
    assertThat(table.find(Kind.class, "sword")).isSameInstanceAs(first);
    assertThrows(IllegalArgumentException.class, () -> table.idOf(Kind.class, second));
    assertThrows(UnknownAssetException.class, () -> table.find(Object.class, "sword"));
  }

  @Test
  void aReplacedObjectKeepsItsId() {
    table.add(Kind.class, Map.of("sword", first)).add(Kind.class, Map.of("sword", second));

    assertThat(table.find(Kind.class, "sword")).isSameInstanceAs(second);
    assertThat(table.idOf(Kind.class, first)).isEqualTo("sword");
  }

  @Test
  void aBadEntryAddsNothing() {
    Map<String, Kind> kinds = new LinkedHashMap<>(Map.of("sword", first));
    kinds.put("none", null);

    assertThrows(IllegalArgumentException.class, () -> table.add(Kind.class, kinds));
    assertThrows(
        IllegalArgumentException.class, () -> table.add(Kind.class, Map.of("\ud83d", first)));
    assertThrows(UnknownAssetException.class, () -> table.find(Kind.class, "sword"));
    assertThat(table.takeGrowth()).isFalse();
  }

  @Test
  void theSharedEmptyTableTakesNone() {
    assertThrows(
        UnsupportedOperationException.class,
        () -> AssetTable.NONE.add(Kind.class, Map.of("sword", first)));
  }
}
