package com.example.beacons.tracking

import android.location.Location
import android.location.LocationManager

/** Under a roof, the last satellite fix is that of the gate. */
internal fun LocationManager.startingFix(): Location? = getLastKnownLocation(LocationManager.NETWORK_PROVIDER)
