package app

import android.location.Location
import java.lang.management.ManagementFactory
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Test

class GaugeTest {
    @Test
    fun isStill() = assertFalse(DaggerParts.create().gauge().isMoving(Location("gps")))

    @Test
    fun isRough() = assertEquals("rough", shared.describe(Location("gps")))

    /** Were Kover's agent in a worker, the suite would go through the build tool, with a note. */
    @Test
    fun hasKoverOnlyUnderGradle() {
        val hasKover = ManagementFactory.getRuntimeMXBean().inputArguments.any { "kover" in it }
        assertEquals("GradleWorkerMain" in System.getProperty("sun.java.command"), hasKover)
    }
}
