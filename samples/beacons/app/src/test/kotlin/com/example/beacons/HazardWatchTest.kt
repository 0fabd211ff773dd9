package com.example.beacons

import io.mockk.every
import io.mockk.mockk
import io.mockk.slot
import io.mockk.verify
import org.altbeacon.beacon.AltBeaconParser
import org.altbeacon.beacon.Beacon
import org.altbeacon.beacon.BeaconManager
import org.altbeacon.beacon.BeaconParser
import org.altbeacon.beacon.MonitorNotifier
import org.altbeacon.beacon.RangeNotifier
import org.altbeacon.beacon.Region
import org.junit.Assert.assertEquals
import org.junit.Before
import org.junit.Test

class HazardWatchTest {
    private val region = slot<Region>()
    private val monitor = slot<MonitorNotifier>()
    private val measurer = slot<RangeNotifier>()
    private val parsers = mutableListOf<BeaconParser>()
    private val manager = mockk<BeaconManager>(relaxUnitFun = true) { every { beaconParsers } returns parsers }
    private lateinit var watch: HazardWatch

    @Before
    fun startWatching() {
        parsers += AltBeaconParser()
        watch = HazardWatch(manager).apply { start() }
        verify {
            manager.addMonitorNotifier(capture(monitor))
            manager.addRangeNotifier(capture(measurer))
            manager.startMonitoring(capture(region))
        }
    }

    @Test
    fun `understands iBeacons and nothing else`() {
        assertEquals(listOf(0x0215L), parsers.map { it.matchingBeaconTypeCode })
    }

    @Test
    fun `watches this site's machines`() {
        assertEquals(HazardWatch.SITE_ID, region.captured.id1.toString())
    }

    @Test
    fun `starts measuring when a machine comes into range`() {
        monitor.captured.didEnterRegion(region.captured)

        assertEquals(Alert.MACHINE_NEARBY, watch.alert.value)
        verify { manager.startRangingBeacons(region.captured) }
    }

    @Test
    fun `one close machine is enough for the alarm`() {
        measure(22.0, 4.0)

        assertEquals(Alert.TOO_CLOSE, watch.alert.value)
    }

    @Test
    fun `distant machines are only nearby`() {
        measure(22.0, 40.0)

        assertEquals(Alert.MACHINE_NEARBY, watch.alert.value)
    }

    @Test
    fun `a missed advertisement does not end the alarm`() {
        measure(1.5)
        measure()

        assertEquals(Alert.TOO_CLOSE, watch.alert.value)
    }

    @Test
    fun `all is clear once the machines have left`() {
        measure(1.5)
        monitor.captured.didExitRegion(region.captured)

        assertEquals(Alert.CLEAR, watch.alert.value)
        verify { manager.stopRangingBeacons(region.captured) }
    }

    @Test
    fun `stopping ends the monitoring`() {
        watch.stop()

        verify { manager.stopMonitoring(region.captured) }
    }

    private fun measure(vararg metres: Double) {
        val machines = metres.map { away -> mockk<Beacon> { every { distance } returns away } }
        measurer.captured.didRangeBeaconsInRegion(machines, region.captured)
    }
}
