@Schema(adapters = Cell.AsIndex.class)
package game;

import dev.statecast.annotations.Schema;
