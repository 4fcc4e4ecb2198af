package dev.statecast.internal.construct;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class EnclosingStructsTest {
  private final EnclosingStructs enclosing = new EnclosingStructs();

  @Test
  void theNearestOfItsClassIsImpliedAtAnyDepthButNeverTheStructItself() {
    enclosing.enter("far");
    enclosing.enter("near");
    for (int depth = 0; depth < 20; depth++) {
      enclosing.enter(depth);
    }
    enclosing.enter("inner");

    assertThat(enclosing.impliedOuter(String.class)).isEqualTo("near");
    assertThat(enclosing.impliedOuter(Long.class)).isNull();
  }

  @Test
  void aSuperclassesOuterInstanceCountsOnlyForItsOwnStruct() {
    enclosing.enter("around");
    enclosing.enter(1);
    enclosing.noteOuter("shared");
    assertThat(enclosing.impliedOuter(String.class)).isEqualTo("shared");

    enclosing.leave();
    enclosing.enter(2);
    assertThat(enclosing.impliedOuter(String.class)).isEqualTo("around");
  }

  @Test
  void oneThatIsNotConstructedYetHidesThoseAroundIt() {
    enclosing.enter("far");
    enclosing.enter(String.class);
    enclosing.enter(1);

    assertThat(enclosing.impliedOuter(String.class)).isNull();
    assertThat(enclosing.unmadeOuters()).isEqualTo(1);
  }
}
