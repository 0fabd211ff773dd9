package com.example.beacons.tracking

import android.content.Context
import android.location.Location
import android.location.LocationListener
import android.location.LocationManager
import android.location.LocationManager.FUSED_PROVIDER
import android.location.LocationRequest
import kotlinx.coroutines.channels.awaitClose
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.callbackFlow
import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.map

data class Position(val latitude: Double, val longitude: Double)

/** Follows the worker around the site. */
class LocationTracker(private val context: Context) {
    private val manager = context.getSystemService(Context.LOCATION_SERVICE) as LocationManager

    /** Starts from the last known position. Is empty if location is switched off. */
    fun positions(): Flow<Position> = fixes()
        .filter { it.isUsable }
        .map { fix -> with(fix) { Position(latitude, longitude) } }

    private fun fixes(): Flow<Location> = callbackFlow {
        if (!manager.isLocationEnabled) {
            close()
            return@callbackFlow
        }
        manager.startingFix()?.let { send(it) }

        val request = LocationRequest.Builder(INTERVAL_MILLIS)
            .setQuality(LocationRequest.QUALITY_HIGH_ACCURACY)
            .build()
        val listener = LocationListener { fix -> trySend(fix) }
        manager.requestLocationUpdates(FUSED_PROVIDER, request, context.mainExecutor, listener)
        awaitClose { manager.removeUpdates(listener) }
    }

    private val Location.isUsable: Boolean
        get() = hasAccuracy() && accuracy <= WORST_ACCURACY_METRES

    private companion object {
        const val INTERVAL_MILLIS = 10_000L
        const val WORST_ACCURACY_METRES = 30f
    }
}
