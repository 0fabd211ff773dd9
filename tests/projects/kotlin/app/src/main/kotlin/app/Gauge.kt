package app

import android.location.Location
import javax.inject.Inject

class Gauge @Inject constructor() {
    fun isMoving(fix: Location) = fix.hasSpeed() // case: kapt
}

@dagger.Component
interface Parts {
    fun gauge(): Gauge
}
