format: 1
name: fused
summary: Fused Location from Google Play services, with both request styles, settings and geofencing.
signatures: [written/fused.sig]

classes:
  callback: [LocationCallback]
  listener: [LocationListener]
  configurable: ["*.Builder", LocationRequest]

methods:
  release:
    - FusedLocationProviderClient|FusedLocationProviderApi.removeLocationUpdates
    - GeofencingClient.removeGeofences
  start:
    - FusedLocationProviderClient|FusedLocationProviderApi.requestLocationUpdates|flushLocations
    - GeofencingClient.addGeofences
  query:
    - get*|is*|has*
    - not LocationServices.get*
    - not FusedLocationProviderClient.getCurrentLocation
  configure: ["*.Builder.set*|add*", LocationRequest.set*]
  required:
    - Geofence.Builder.setRequestId|setCircularRegion|setExpirationDuration|setTransitionTypes|setLoiteringDelay
    - GeofencingRequest.Builder.add*
  finish: ["*.Builder.build"]

families:
  # Priority came with release 20, so only the methods that came with it or later take its constants.
  - role: priority
    members: [LocationRequest.PRIORITY_*]
    parameters: [LocationRequest.setPriority, FusedLocationProviderClient.getCurrentLocation#int]
  - role: priority
    members: [Priority.PRIORITY_*]
    parameters:
      - LocationRequest.Builder.new(int,long)
      - LocationRequest.Builder|CurrentLocationRequest.Builder.setPriority
  - role: status
    members: [com.google.android.gms.common.ConnectionResult.SUCCESS|SERVICE_*]
  - {role: state, members: Geofence.GEOFENCE_TRANSITION_*}
  - {role: option, members: GeofencingRequest.INITIAL_TRIGGER_*}

confused:
  - LocationRequest|Priority.PRIORITY_HIGH_ACCURACY|PRIORITY_BALANCED_POWER_ACCURACY|PRIORITY_LOW_POWER
  - LocationRequest.PRIORITY_LOW_POWER|PRIORITY_NO_POWER
  - Priority.PRIORITY_LOW_POWER|PRIORITY_PASSIVE
  - com.google.android.gms.common.ConnectionResult.SUCCESS|SERVICE_MISSING|SERVICE_VERSION_UPDATE_REQUIRED|SERVICE_DISABLED
  - Geofence.GEOFENCE_TRANSITION_ENTER|GEOFENCE_TRANSITION_EXIT|GEOFENCE_TRANSITION_DWELL
  - GeofencingRequest.INITIAL_TRIGGER_ENTER|INITIAL_TRIGGER_EXIT|INITIAL_TRIGGER_DWELL
  - LocationRequest.getInterval|getFastestInterval|getMaxWaitTime
  - LocationRequest.getIntervalMillis|getMinUpdateIntervalMillis|getMaxUpdateDelayMillis
  - LocationRequest.getPriority|getNumUpdates
  - GeofencingEvent.getGeofenceTransition|getErrorCode
  - Geofence.getLatitude|getLongitude

quantities:
  - unit: millis
    min: 0
    parameters:
      - LocationRequest.setInterval|setFastestInterval|setMaxWaitTime
      - LocationRequest.Builder.new|setIntervalMillis|setMinUpdateIntervalMillis|setMaxUpdateDelayMillis#long
      - LocationRequest.Builder|CurrentLocationRequest.Builder.setMaxUpdateAgeMillis
      - Geofence.Builder.setLoiteringDelay|setNotificationResponsiveness
  - unit: millis
    min: 1
    parameters:
      - LocationRequest.setExpirationDuration
      - LocationRequest.Builder|CurrentLocationRequest.Builder.setDurationMillis
      - LastLocationRequest.Builder.setMaxUpdateAgeMillis
      - Geofence.Builder.setExpirationDuration
  - {unit: meters, min: 0, parameters: [LocationRequest.setSmallestDisplacement, LocationRequest.Builder.setMinUpdateDistanceMeters]}
  - {unit: meters, min: 1, parameters: [Geofence.Builder.setCircularRegion#3]}
  - {unit: count, min: 1, parameters: [LocationRequest.setNumUpdates, LocationRequest.Builder.setMaxUpdates]}
