package com.example.beacons

import android.Manifest
import android.content.pm.PackageManager
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.Robolectric
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf

@RunWith(RobolectricTestRunner::class)
class ShiftActivityTest {
    private val activity = Robolectric.buildActivity(ShiftActivity::class.java).setup().get()

    @Test
    fun `has the app's name as its title`() {
        assertEquals("Site beacons", activity.title)
    }

    @Test
    fun `closes if scanning is refused`() {
        val asked = shadowOf(activity).lastRequestedPermission.requestedPermissions
        val answers = asked.map {
            if (it == Manifest.permission.BLUETOOTH_SCAN) PackageManager.PERMISSION_DENIED else PackageManager.PERMISSION_GRANTED
        }

        activity.onRequestPermissionsResult(0, asked, answers.toIntArray())

        assertTrue(activity.isFinishing)
    }
}
