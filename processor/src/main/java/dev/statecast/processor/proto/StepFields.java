package dev.statecast.processor.proto;

import dev.statecast.internal.schema.WireNumbers.DrivenField;
import dev.statecast.internal.schema.WireNumbers.ExactField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.InputsField;
import dev.statecast.internal.schema.WireNumbers.ReportField;
import dev.statecast.internal.schema.WireNumbers.TrackField;
import java.util.Map;

/**
 * The fields of a frame that carry inputs and reports of steps. Their messages are nested in the
 * frame's, so that a game's own {@code Inputs} keeps its name.
 */
final class StepFields {
  static final Map<String, String> COMMENTS =
      Map.of(
          "Frame.Inputs",
          """
          A client's inputs for step_count steps, in a frame with no tick. view_time is the server's
          time that it drew at first_step, in quarter milliseconds, or 0; view_steps is how far that
          moved on to each later step. delays has pairs: a class number, and the milliseconds by which
          that class is drawn further back. watched has the NetIds that it predicts without owning
          them, each as the difference from the one before; same_watched stands for the last list.""",
          "Frame.InputTrack",
          """
          The inputs of one actor's method, which is an RpcNumber. They begin skipped steps after
          first_step. Each of values is that method's message, and holds for its repeats steps.""",
          "Frame.StepReport",
          """
          What a server tells a client of its steps. step is its own count, rate is in steps a second,
          and last_input is the client's last step that has run. buffered and wanted are the inputs
          that wait and should wait, in eighths of a step. followed has the other predicted actors
          whose state is current in this frame, as differences; same_followed stands for the last
          list. spawns has triples: a NetId, its spawner's NetId, and the client's step.""",
          "Frame.Driven",
          "How far an actor that takes the client's inputs has come.",
          "Frame.Exact",
          "The state message of one layer, by class number, with the values unrounded.");

  private StepFields() {}

  static void addToFrame(Message frame) {
    Message track =
        frame
            .nested("InputTrack")
            .plain("net_id", TrackField.NET_ID, ProtoType.UINT32)
            .plain("epoch", TrackField.EPOCH, ProtoType.UINT32)
            .plain("method", TrackField.METHOD, ProtoType.UINT32)
            .plain("skipped", TrackField.SKIPPED, ProtoType.UINT32)
            .repeated("repeats", TrackField.REPEATS, ProtoType.UINT32)
            .repeated("values", TrackField.VALUES, ProtoType.BYTES);
    Message inputs =
        frame
            .nested("Inputs")
            .plain("first_step", InputsField.FIRST_STEP, ProtoType.UINT64)
            .plain("step_count", InputsField.STEP_COUNT, ProtoType.UINT32)
            .plain("view_time", InputsField.VIEW_TIME, ProtoType.UINT64)
            .repeated("view_steps", InputsField.VIEW_STEPS, ProtoType.UINT32)
            .repeated("delays", InputsField.DELAYS, ProtoType.UINT32)
            .repeated("watched", InputsField.WATCHED, ProtoType.UINT32)
            .plain("same_watched", InputsField.SAME_WATCHED, ProtoType.BOOL)
            .repeated("tracks", InputsField.TRACKS, track.type());
    Message driven =
        frame
            .nested("Driven")
            .plain("net_id", DrivenField.NET_ID, ProtoType.UINT32)
            .plain("epoch", DrivenField.EPOCH, ProtoType.UINT32)
            .plain("last_input", DrivenField.LAST_INPUT, ProtoType.UINT64)
            .plain("step", DrivenField.STEP, ProtoType.UINT64)
            .plain("stale", DrivenField.STALE, ProtoType.BOOL);
    Message exact =
        frame
            .nested("Exact")
            .plain("net_id", ExactField.NET_ID, ProtoType.UINT32)
            .plain("layer", ExactField.LAYER, ProtoType.UINT32)
            .plain("state", ExactField.STATE, ProtoType.BYTES);
    Message report =
        frame
            .nested("StepReport")
            .plain("step", ReportField.STEP, ProtoType.UINT64)
            .plain("rate", ReportField.RATE, ProtoType.UINT32)
            .plain("last_input", ReportField.LAST_INPUT, ProtoType.UINT64)
            .plain("buffered", ReportField.BUFFERED, ProtoType.UINT32)
            .plain("wanted", ReportField.WANTED, ProtoType.UINT32)
            .repeated("driven", ReportField.DRIVEN, driven.type())
            .repeated("followed", ReportField.FOLLOWED, ProtoType.UINT32)
            .plain("same_followed", ReportField.SAME_FOLLOWED, ProtoType.BOOL)
            .repeated("spawns", ReportField.SPAWNS, ProtoType.UINT64)
            .repeated("exact", ReportField.EXACT, exact.type());
    frame
        .declare(inputs, track, report, driven, exact)
        .plain("inputs", FrameField.INPUTS, inputs.type())
        .plain("step_report", FrameField.STEP_REPORT, report.type());
  }
}
