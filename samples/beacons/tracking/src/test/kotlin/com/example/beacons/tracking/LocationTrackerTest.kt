package com.example.beacons.tracking

import android.content.Context
import android.location.Location
import android.location.LocationListener
import android.location.LocationManager
import android.location.LocationRequest
import io.mockk.every
import io.mockk.justRun
import io.mockk.mockk
import io.mockk.slot
import io.mockk.verify
import kotlinx.coroutines.test.runTest
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import java.util.concurrent.Executor

@RunWith(RobolectricTestRunner::class)
class LocationTrackerTest {
    private val request = slot<LocationRequest>()
    private val listener = slot<LocationListener>()

    private val manager = mockk<LocationManager>(relaxUnitFun = true) {
        every { isLocationEnabled } returns true
        every { getLastKnownLocation(any()) } returns null
        justRun { requestLocationUpdates(any<String>(), capture(request), any<Executor>(), capture(listener)) }
    }
    private val context = mockk<Context> {
        every { getSystemService(Context.LOCATION_SERVICE) } returns manager
        every { mainExecutor } returns Executor { it.run() }
    }
    private val tracker = LocationTracker(context)

    @Test
    fun `passes on each good fix`() = runTest {
        val positions = collecting(tracker.positions())

        listener.captured.onLocationChanged(fix(metres = 8f))

        assertEquals(listOf(GATE), positions.values)
    }

    @Test
    fun `drops a fix that is too rough`() = runTest {
        val positions = collecting(tracker.positions())

        listener.captured.onLocationChanged(fix(metres = 120f))

        assertEquals(emptyList<Position>(), positions.values)
    }

    @Test
    fun `starts from the last known position`() = runTest {
        every { manager.getLastKnownLocation(any()) } returns fix(metres = 25f)

        assertEquals(listOf(GATE), collecting(tracker.positions()).values)
    }

    @Test
    fun `asks for high accuracy`() = runTest {
        collecting(tracker.positions())

        assertEquals(LocationRequest.QUALITY_HIGH_ACCURACY, request.captured.quality)
    }

    @Test
    fun `stops listening when nobody collects`() = runTest {
        collecting(tracker.positions()).job.cancel()

        verify { manager.removeUpdates(listener.captured) }
    }

    @Test
    fun `ends at once when location is off`() = runTest {
        every { manager.isLocationEnabled } returns false

        assertTrue(collecting(tracker.positions()).job.isCompleted)
    }

    private fun fix(metres: Float) = Location(LocationManager.FUSED_PROVIDER).apply {
        latitude = GATE.latitude
        longitude = GATE.longitude
        accuracy = metres
    }

    private companion object {
        val GATE = Position(53.48, -2.24)
    }
}
