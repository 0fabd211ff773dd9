package com.example.beacons.tracking

import kotlinx.coroutines.flow.MutableSharedFlow
import kotlinx.coroutines.test.runTest
import org.junit.Assert.assertEquals
import org.junit.Test

class ToolMapTest {
    private val sightings = MutableSharedFlow<Sighting>()
    private val positions = MutableSharedFlow<Position>()
    private val gate = Position(53.480, -2.240)
    private val crane = Position(53.481, -2.242)

    @Test
    fun `a tool stays where it was last near`() = runTest {
        val maps = collecting(toolMap(sightings, positions))

        positions.emit(gate)
        sightings.emit(Sighting("drill", isNear = true))
        positions.emit(crane)
        sightings.emit(Sighting("drill", isNear = false))
        sightings.emit(Sighting("saw", isNear = true))

        assertEquals(mapOf("drill" to gate, "saw" to crane), maps.values.last())
    }

    @Test
    fun `nothing is placed before the first fix`() = runTest {
        val maps = collecting(toolMap(sightings, positions))

        sightings.emit(Sighting("drill", isNear = true))

        assertEquals(listOf(emptyMap<String, Position>()), maps.values)
    }
}
