format: 1
name: location
summary: The platform's location manager, GNSS and geocoder, and androidx's LocationManagerCompat.
signatures: [signatures/location.sig, signatures/location-compat.sig]
supporting: [SettingInjectorService]

classes:
  callback: ["*Callback"]
  listener: ["*Listener", LocationListenerCompat]
  configurable: ["*.Builder", Criteria, Location]

methods:
  release:
    - LocationManager|LocationManagerCompat.remove*|unregister*
  start:
    - LocationManager|LocationManagerCompat.request*|register*|getCurrentLocation
    - LocationManager.add*
  query:
    - get*|is*|has*
    - GnssStatus|GnssStatusCompat|GpsSatellite.usedInFix
    - Location.distanceTo|bearingTo
    - LocationProvider.requires*|supports*|meetsCriteria
    - not get* -> void
    # Older releases of the library lack it, so it must replace no other getter.
    - not LocationCompat.getMslAltitudeAccuracyMeters
  configure: ["*.Builder.set*|add*", Criteria|Location.set*]
  required: [GnssAntennaInfo.Builder.setPhaseCenterOffset]
  finish: ["*.Builder.build"]

families:
  - role: provider
    members: [LocationManager.GPS_PROVIDER|NETWORK_PROVIDER|PASSIVE_PROVIDER|FUSED_PROVIDER]
    parameters:
      - LocationManager.getCurrentLocation|getLastKnownLocation|getProvider|getProviderProperties#String
      - LocationManager.hasProvider|isProviderEnabled|request*#String
      - LocationManagerCompat.getCurrentLocation|hasProvider|requestLocationUpdates#String
  - role: status
    members: [LocationProvider.AVAILABLE|OUT_OF_SERVICE|TEMPORARILY_UNAVAILABLE]
  - role: permission
    members: [android.Manifest.permission.ACCESS_FINE_LOCATION|ACCESS_COARSE_LOCATION|ACCESS_BACKGROUND_LOCATION]
  - role: priority
    members: [LocationRequest.QUALITY_*]
    parameters: [LocationRequest.Builder.setQuality]
  - role: priority
    members: [LocationRequestCompat.QUALITY_HIGH_ACCURACY|QUALITY_*]
    parameters: [LocationRequestCompat.Builder.setQuality]
  - role: action
    members: [LocationManager.ACTION_*|*_ACTION]
  - {role: state, members: GpsStatus.GPS_EVENT_*}
  - {role: option, members: Criteria.ACCURACY_FINE|ACCURACY_COARSE}

confused:
  - LocationManager.GPS_PROVIDER|NETWORK_PROVIDER|PASSIVE_PROVIDER|FUSED_PROVIDER
  - LocationManager.PROVIDERS_CHANGED_ACTION|MODE_CHANGED_ACTION
  - LocationProvider.AVAILABLE|OUT_OF_SERVICE|TEMPORARILY_UNAVAILABLE
  - android.Manifest.permission.ACCESS_FINE_LOCATION|ACCESS_COARSE_LOCATION|ACCESS_BACKGROUND_LOCATION
  - LocationRequest|LocationRequestCompat.QUALITY_HIGH_ACCURACY|QUALITY_BALANCED_POWER_ACCURACY|QUALITY_LOW_POWER
  - Location|Address.getLatitude|getLongitude
  - Location.getAltitude|getMslAltitudeMeters|getLatitude
  - Location.getTime|getElapsedRealtimeNanos|getElapsedRealtimeMillis
  - Location.distanceTo|bearingTo
  - Location.getSpeed|getBearing
  - Location.getAccuracy|getVerticalAccuracyMeters|getSpeed
  - Location.getSpeedAccuracyMetersPerSecond|getBearingAccuracyDegrees
  - LocationRequest|LocationRequestCompat.getIntervalMillis|getMinUpdateIntervalMillis|getDurationMillis
  - Address.getLocality|getSubLocality
  - Address.getAdminArea|getSubAdminArea
  - Address.getThoroughfare|getSubThoroughfare|getFeatureName
  - Address.getCountryName|getCountryCode|getPostalCode
  - GnssStatus|GnssStatusCompat.getAzimuthDegrees|getElevationDegrees|getCn0DbHz
  - GnssStatus|GnssStatusCompat.getSvid|getConstellationType
  - GpsSatellite.getAzimuth|getElevation|getSnr
  - GpsStatus.getMaxSatellites|getTimeToFirstFix

quantities:
  - unit: millis
    min: 0
    parameters:
      - LocationManager.requestLocationUpdates#long
      - LocationRequest.Builder|LocationRequestCompat.Builder.new|setIntervalMillis|setMinUpdateIntervalMillis|setMaxUpdateDelayMillis#long
      - GnssMeasurementRequest.Builder.setIntervalMillis
    readings: [Location.getElapsedRealtimeAgeMillis]
  - {unit: millis, min: 1, parameters: [LocationRequest.Builder|LocationRequestCompat.Builder.setDurationMillis]}
  - unit: meters
    min: 0
    parameters:
      - LocationManager.requestLocationUpdates#float
      - LocationRequest.Builder|LocationRequestCompat.Builder.setMinUpdateDistanceMeters
    readings: [Location.distanceTo|getAccuracy|getVerticalAccuracyMeters]
  - {unit: meters, min: 1, parameters: [LocationManager.addProximityAlert#float]}
  - {unit: millis, min: 1, parameters: [LocationManager.addProximityAlert#long]}
  - {unit: meters, readings: [Location.getAltitude|getMslAltitudeMeters, LocationCompat.getMslAltitudeMeters]}
  - {unit: speed, min: 0, readings: [Location.getSpeed|getSpeedAccuracyMetersPerSecond]}
  - {unit: degrees, min: 0, max: 360, readings: [Location.getBearing]}
  - {unit: degrees, min: -180, max: 180, readings: [Location.bearingTo]}
  - unit: count
    min: 1
    parameters:
      - LocationRequest.Builder|LocationRequestCompat.Builder.setMaxUpdates
      - Geocoder.getFromLocation|getFromLocationName#int
  - {unit: count, min: 0, readings: [GnssStatus|GnssStatusCompat.getSatelliteCount]}
