package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.Getter;
import lombok.NoArgsConstructor;
import lombok.Setter;
import lombok.ToString;
import lombok.experimental.FieldDefaults;

@Replicated
@Getter
@Setter
@ToString
@NoArgsConstructor(access = AccessLevel.PRIVATE)
@AllArgsConstructor
@FieldDefaults(level = AccessLevel.PRIVATE)
public class Hero {
  @ReplicatedProperty int health;

  String title;

  @ReplicatedProperty Stats stats;
  @ReplicatedProperty final List<String> tags = new ArrayList<>();

  // AutoValue generates this type.
  @ReplicatedProperty AutoValue_Price price;

  Hero(int health) {
    this.health = health;
  }

  // Its setter is Lombok's.
  @ReplicatedProperty
  public String getTitle() {
    return title;
  }
}
