package app

import android.location.Location
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.text.BasicText
import androidx.compose.runtime.Composable
import androidx.compose.runtime.remember

@Composable
fun FixCard(fix: Location, footer: @Composable () -> Unit = {}) {
    val isMoving = remember(fix) { fix.hasSpeed() } // case: remembered
    Column {
        if (fix.hasAccuracy()) { // case: composed
            BasicText("exact")
        }
        BasicText(if (isMoving) "moving" else "still")
        footer()
    }
}
