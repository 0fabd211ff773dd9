package com.example.beacons.tracking

import android.location.Location
import android.location.LocationManager

/** Under the open sky, a fix that any other app asked for will do. */
internal fun LocationManager.startingFix(): Location? = getLastKnownLocation(LocationManager.PASSIVE_PROVIDER)
