package app

import android.location.LocationManager
import dagger.hilt.android.testing.HiltAndroidRule
import dagger.hilt.android.testing.HiltAndroidTest
import dagger.hilt.android.testing.HiltTestApplication
import javax.inject.Inject
import org.junit.Assert.assertFalse
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Config

@HiltAndroidTest
@RunWith(RobolectricTestRunner::class)
@Config(application = HiltTestApplication::class)
class LocatorTest {
    @get:Rule val hilt = HiltAndroidRule(this)
    @Inject lateinit var locator: Locator
    @Inject lateinit var locations: LocationManager

    @Test
    fun seesThatGpsIsOff() {
        hilt.inject()
        shadowOf(locations).setProviderEnabled("gps", false)
        assertFalse(locator.hasGps())
    }
}
