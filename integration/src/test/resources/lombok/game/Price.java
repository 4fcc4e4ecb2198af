package game;

import com.google.auto.value.AutoValue;
import dev.statecast.annotations.Adapter;

@AutoValue
public abstract class Price {
  abstract long cents();

  static final class AsCents implements Adapter<AutoValue_Price, Long> {
    @Override
    public Long toWire(AutoValue_Price value, Long reuse) {
      return value.cents();
    }

    @Override
    public AutoValue_Price fromWire(Long wire, AutoValue_Price reuse) {
      return new AutoValue_Price(wire);
    }
  }
}
