package game

import dev.statecast.World

fun main() {
    val server = World(GameSchema.get())
    val client = World(GameSchema.get())
    fun settle() = repeat(10) {
        server.tick()
        client.tick()
    }

    val hero = Wizard("Ann")
    hero.bag += Item("rope", 2)
    hero.target = hero
    val id = server.spawn(hero)
    server.onConnection { server.setOwner(hero, it) }
    client.on(Chat::class.java) { _, chat -> println("heard ${chat.text}") }
    client.connect(server.listen("mem://game"))
    settle()
    val replica = client.find(id, Hero::class.java)!!

    HeroRpc.heal(client, replica, 5)
    settle()
    hero.health -= 30
    hero.stance = Stance.FIGHTING
    server.sendToAll(Chat("hello"))
    settle()

    val loaded = server.loadJson(server.toJson(hero)).root(Hero::class.java)
    for (copy in listOf(replica, loaded)) {
        val aims = copy.target === copy
        println("${copy.javaClass.simpleName} ${copy.name} ${copy.health} ${copy.stance} ${copy.bag} $aims")
    }
    println("hit for ${replica.lastDamage}, with ${GameSchema.get().descriptorSet().isNotEmpty()}")
    client.close()
    server.close()
}
