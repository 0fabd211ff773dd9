package com.example.beacons

import android.Manifest
import android.app.Activity
import android.content.pm.PackageManager
import android.os.Bundle
import android.widget.TextView
import com.example.beacons.tracking.LocationTracker
import com.example.beacons.tracking.TagScanner
import com.example.beacons.tracking.toolMap
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.asCoroutineDispatcher
import kotlinx.coroutines.cancel
import kotlinx.coroutines.flow.catch
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.emptyFlow
import kotlinx.coroutines.flow.flatMapLatest
import kotlinx.coroutines.flow.launchIn
import org.altbeacon.beacon.AltBeaconParser
import org.altbeacon.beacon.BeaconManager
import org.altbeacon.beacon.BeaconTransmitter

/** The screen that stays open for the length of a shift. */
class ShiftActivity : Activity() {
    private val scope by lazy { CoroutineScope(mainExecutor.asCoroutineDispatcher()) }
    private lateinit var status: TextView
    private var hazards: HazardWatch? = null
    private var badge: Badge? = null

    override fun onCreate(state: Bundle?) {
        super.onCreate(state)
        status = TextView(this).also(::setContentView)
        requestPermissions(PERMISSIONS, 0)
    }

    override fun onRequestPermissionsResult(request: Int, permissions: Array<String>, results: IntArray) {
        if (results.count { it == PackageManager.PERMISSION_GRANTED } == PERMISSIONS.size) startShift() else finish()
    }

    override fun onDestroy() {
        scope.cancel()
        hazards?.stop()
        badge?.hide()
        super.onDestroy()
    }

    @OptIn(ExperimentalCoroutinesApi::class)
    private fun startShift() {
        val watch = HazardWatch(BeaconManager.getInstanceForApplication(this)).apply { start() }
        hazards = watch
        badge = Badge(BeaconTransmitter(this, AltBeaconParser())).apply {
            show(intent.getIntExtra("worker", 0)) { title = getString(R.string.badge_failed) }
        }

        val scanner = TagScanner(this)
        val sightings = scanner.radioStates()
            .flatMapLatest { isOn -> if (isOn) scanner.sightings().catch { title = it.message } else emptyFlow() }
        combine(watch.alert, toolMap(sightings, LocationTracker(this).positions())) { alert, tools ->
            status.text = tools.entries.joinToString("\n", prefix = "$alert\n")
        }.launchIn(scope)
    }

    private companion object {
        val PERMISSIONS = arrayOf(
            Manifest.permission.ACCESS_COARSE_LOCATION,
            Manifest.permission.ACCESS_FINE_LOCATION,
            Manifest.permission.BLUETOOTH_ADVERTISE,
            Manifest.permission.BLUETOOTH_SCAN,
        )
    }
}
