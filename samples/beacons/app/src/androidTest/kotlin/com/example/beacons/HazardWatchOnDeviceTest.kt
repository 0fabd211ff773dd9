package com.example.beacons

import androidx.test.platform.app.InstrumentationRegistry
import org.altbeacon.beacon.BeaconManager
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test

/** Checks what the library itself makes of the settings, which a mock cannot. */
class HazardWatchOnDeviceTest {
    private val instrumentation = InstrumentationRegistry.getInstrumentation()
    private val manager = BeaconManager.getInstanceForApplication(instrumentation.targetContext)
    private val watch = HazardWatch(manager)

    @Test
    fun scansOftenEnoughToSeeAMovingMachine() = instrumentation.runOnMainSync {
        watch.start()

        assertEquals(600L, manager.foregroundScanPeriod)
        watch.stop()
    }

    @Test
    fun leavesNoListenerBehind() = instrumentation.runOnMainSync {
        watch.start()
        watch.stop()

        assertTrue(manager.monitoringNotifiers.isEmpty() && manager.rangingNotifiers.isEmpty())
    }
}
