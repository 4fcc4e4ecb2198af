package dev.statecast.internal.loan;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.HeroWorlds;
import dev.statecast.NetId;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoansTest {
  private final HeroWorlds cores = new HeroWorlds();
  private final Core lender = cores.add(1);
  private final Core borrower = cores.add(0);
  private final Loans lent = new Loans(lender);
  private final Loans borrowed = new Loans(borrower);
  private final Peer peer = cores.connect(lender, borrower);
  private final Hero hero = new Hero();
  private Hero there;

  @BeforeEach
  void lend() {
    hero.secret = 4;
    int netId = HeroWorlds.spawn(lender, hero).netId;
    lent.handOver(hero, peer);
    cores.run(30);
    there = (Hero) borrower.actors.find(netId);
  }

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void theBorrowerGetsTheOwnersValuesAndItsChangesComeHome() {
    there.gold = 7;
    cores.run(20);

    assertThat(there.secret).isEqualTo(4);
    assertThat(hero.gold).isEqualTo(7);
    assertThat(borrower.actors.isMine(there)).isTrue();
    assertThat(lender.actors.isMine(hero)).isFalse();
  }

  @Test
  void aRecallBringsTheLastChangeBack() {
    lent.recall(hero);
    cores.runOnly(10, lender);
    there.gold = 8;
    cores.run(30);

    assertThat(hero.gold).isEqualTo(8);
    assertThat(lender.actors.isMine(hero)).isTrue();
    assertThat(borrower.actors.isMine(there)).isFalse();
  }

  @Test
  void aBorrowerThatDoesNotAnswerLosesTheActorAfterTheTimeout() {
    lent.recall(hero);

    cores.runOnly(5_000, lender);
    assertThat(lender.actors.isMine(hero)).isFalse();
    cores.runOnly(30, lender);
    assertThat(lender.actors.isMine(hero)).isTrue();
  }

  @Test
  void anAddedComponentComesHomeUnderTheLendersNetId() {
    there.pet = new Hero();
    there.pet.gold = 3;
    borrowed.handOver(there, borrower.peers.all.get(0));
    cores.run(30);

    assertThat(hero.pet.gold).isEqualTo(3);
    assertThat(lender.actors.isMine(hero.pet)).isTrue();
    assertThat(NetId.connectionId(lender.actors.netId(hero.pet))).isEqualTo(1);
  }

  @Test
  void theActorComesBackWhenItsBorrowerCloses() {
    borrower.loop.close();
    cores.run(20);

    assertThat(lender.actors.isMine(hero)).isTrue();
    assertThat(peer.delegatedCount).isEqualTo(0);
  }

  @Test
  void onlyTheLenderCanRecallAndOnlyTheWriterCanHandOver() {
    lent.recall(hero);
    assertThrows(IllegalArgumentException.class, () -> lent.handOver(hero, peer));
    cores.run(30);

    assertThrows(IllegalArgumentException.class, () -> borrowed.recall(there));
  }
}
