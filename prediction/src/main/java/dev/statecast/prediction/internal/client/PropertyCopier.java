package dev.statecast.prediction.internal.client;

import dev.statecast.generated.Layer;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;

/** Gives an actor the properties of another object of its class. The two then share no struct. */
final class PropertyCopier {
  private final Environment env;
  private final Context context;

  PropertyCopier(Environment env, Handles handles) {
    this.env = env;
    context = env.context.forkWithSecrets(handles);
  }

  void copy(ClassModel model, Object from, Object to) {
    for (LayerView view : model.views) {
      Layer<Object> layer = view.layer.layer;
      Rows rows = new Rows(view.layer.layout, 2);
      RowCursor cursor = RowCursor.of(rows, context);
      for (Field field : rows.layout.fields) {
        try {
          layer.read(from, field.index, cursor.at(0));
          layer.read(to, field.index, cursor.at(1));
          if (!rows.sameValue(0, field, rows, 1)) {
            cursor.at(0).writeTo(to, layer, field.index);
          }
        } catch (Throwable thrown) {
          env.failures.add("cannot copy " + field.path + " of a replayed spawn", thrown);
        }
      }
    }
  }
}
