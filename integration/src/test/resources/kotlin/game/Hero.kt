package game

import dev.statecast.annotations.Replicated
import dev.statecast.annotations.ReplicatedProperty
import dev.statecast.annotations.ReplicatedStruct
import dev.statecast.annotations.Rpc
import dev.statecast.annotations.To

enum class Stance { IDLE, FIGHTING }

@ReplicatedStruct
data class Item(val name: String, var count: Int)

@Replicated
open class Hero(@field:ReplicatedProperty val name: String) {
    @field:ReplicatedProperty(onChange = "healthChanged")
    var health = 100

    @field:ReplicatedProperty var stance = Stance.IDLE
    @field:ReplicatedProperty var target: Hero? = null
    @field:ReplicatedProperty val bag = mutableListOf<Item>()

    var lastDamage = 0

    private fun healthChanged(previous: Int) {
        lastDamage = previous - health
    }

    @Rpc(To.AUTHORITY)
    fun heal(amount: Int) {
        health += amount
    }
}

class Wizard(name: String) : Hero(name)
