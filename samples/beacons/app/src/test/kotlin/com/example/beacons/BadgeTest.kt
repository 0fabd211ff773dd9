package com.example.beacons

import android.bluetooth.le.AdvertiseCallback
import io.mockk.every
import io.mockk.justRun
import io.mockk.mockk
import io.mockk.slot
import org.altbeacon.beacon.Beacon
import org.altbeacon.beacon.BeaconTransmitter
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Test

class BadgeTest {
    private val beacon = slot<Beacon>()
    private val callback = slot<AdvertiseCallback>()
    private val transmitter = mockk<BeaconTransmitter> {
        every { isStarted } returns false
        justRun { startAdvertising(capture(beacon), capture(callback)) }
    }
    private val badge = Badge(transmitter)

    @Test
    fun `carries the site and the worker's number`() {
        badge.show(417) {}

        assertEquals(listOf(HazardWatch.SITE_ID, "0", "417"), beacon.captured.identifiers.map { "$it" })
    }

    @Test
    fun `is not started twice`() {
        every { transmitter.isStarted } returns true

        badge.show(417) {}

        assertFalse(beacon.isCaptured)
    }

    @Test
    fun `reports that it could not start`() {
        var failures = 0
        badge.show(417) { failures++ }

        callback.captured.onStartFailure(AdvertiseCallback.ADVERTISE_FAILED_TOO_MANY_ADVERTISERS)

        assertEquals(1, failures)
    }
}
