package app

import android.location.Location
import java.util.concurrent.Exchanger
import android.location.Location as Fix

inline fun height(fix: Location) = fix.altitude

fun copy(fix: Location, longitude: Double) = Fix("copy").apply {
    latitude = fix.latitude + longitude
    time += 1
    altitude = height(fix) + height(this)
}

// The comparator is a class of the standard library's source, with this lambda inlined into it.
fun byAge(fixes: List<Exchanger<Location>>) = fixes.sortedBy { it.exchange(null).time }
