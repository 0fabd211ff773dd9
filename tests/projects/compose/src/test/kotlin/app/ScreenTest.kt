package app

import android.location.Location
import androidx.compose.ui.test.junit4.createComposeRule
import androidx.compose.ui.test.onNodeWithText
import org.junit.Rule
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner

@RunWith(RobolectricTestRunner::class)
class ScreenTest {
    @get:Rule val compose = createComposeRule()

    @Test
    fun showsThatAFixIsExact() {
        compose.setContent { FixCard(Location("gps").apply { accuracy = 5f }) }
        compose.onNodeWithText("exact").assertExists()
    }

    @Test
    fun showsThatAFixIsStill() {
        compose.setContent { FixCard(Location("gps")) }
        compose.onNodeWithText("still").assertExists()
    }
}
