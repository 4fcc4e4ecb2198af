/** All that the server and its clients share: the replicated classes, their RPCs and the events. */
@NullMarked
@Schema(assets = {ItemKind.class, Quest.class, Spell.class})
package dev.statecast.sample.actors;

import dev.statecast.annotations.Schema;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Quest;
import dev.statecast.sample.data.Spell;
import org.jspecify.annotations.NullMarked;
