package dev.statecast.internal.loan;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.Attachments;
import java.util.Objects;

/**
 * Keeps what is said of a loan that has run out of time from counting in the actor's next. Loans
 * have no numbers on the wire, so a sender withdraws what has not gone yet, and a lender knows the
 * rest by the tick that it acknowledges.
 */
final class LateAnswers {
  /** Of a lent actor: the tick of the last frame that its borrower was sent before the loan. */
  private static final Attachments.Key<Long> LENT_AFTER = new Attachments.Key<>();

  /** The recall or the return that this world has posted for an actor's current loan. */
  private static final Attachments.Key<Call> ENDING = new Attachments.Key<>();

  private LateAnswers() {}

  static void lent(ActorRecord record, Peer borrower) {
    record.relations().set(LENT_AFTER, borrower.session.lastTick());
  }

  /** Whether a borrower's frame with this acknowledgement was sent before it knew of the loan. */
  static boolean isOfEarlierLoan(ActorRecord lent, long ack) {
    Long lentAfter = lent.get(LENT_AFTER);
    return lentAfter != null && ack != 0 && ack <= lentAfter;
  }

  static void posted(ActorRecord root, Call ending) {
    root.relations().set(ENDING, ending);
  }

  /** The lender has the actor again. */
  static void ended(ActorRecord record) {
    Call ending = record.get(ENDING);
    if (ending != null) {
      Objects.requireNonNull(ending.encoded).isWithdrawn = true;
      record.relations().set(ENDING, null);
    }
  }
}
