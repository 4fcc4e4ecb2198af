/** The tests of this module share one schema. */
@Schema(
    assets = {AssetsTest.Kind.class, TextureRegion.class},
    adapters = {
      AbsentActorsTest.LineupAdapter.class,
      GdxAdapters.Vector2Adapter.class,
      GdxAdapters.Vector3Adapter.class,
      GdxAdapters.ColorAdapter.class,
      GdxAdapters.ArrayAdapter.class,
      GdxAdapters.ObjectMapAdapter.class,
      GenericValues.RangeAdapter.class,
      JomlAdapters.Vector3fAdapter.class,
      JomlAdapters.QuaternionfAdapter.class
    })
package dev.statecast.tests;

import dev.statecast.tests.types.AssetsTest;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import dev.statecast.annotations.Schema;
import dev.statecast.tests.types.AbsentActorsTest;
import dev.statecast.tests.types.GdxAdapters;
import dev.statecast.tests.types.GenericValues;
import dev.statecast.tests.types.JomlAdapters;
