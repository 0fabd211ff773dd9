format: 1
name: fused
summary: Fused Location from Google Play services, with both request styles, settings, geofencing and activity recognition.
signatures: [signatures/fused.sig]
supporting: ["*StatusCodes", Granularity]

classes:
  callback: [LocationCallback]
  listener: [LocationListener, DeviceOrientationListener]
  configurable: ["*.Builder", LocationRequest]

methods:
  release:
    - "*Client|*Api.remove*"
  start:
    - "*Client|*Api.request*|flushLocations|addGeofences"
  query:
    - get*|is*|has*
    - not LocationServices|ActivityRecognition|SleepSegmentRequest.get*
    - not FusedLocationProviderClient.getCurrentLocation
  configure: ["*.Builder.set*|add*", LocationRequest.set*]
  required:
    - Geofence.Builder.setRequestId|setCircularRegion|setExpirationDuration|setTransitionTypes|setLoiteringDelay
    - GeofencingRequest.Builder.add*
    - ActivityTransition.Builder.set*
  finish: ["*.Builder.build"]

families:
  # Priority came with release 20, so only the methods that came with it or later take its constants.
  - role: priority
    members: [LocationRequest.PRIORITY_HIGH_ACCURACY|PRIORITY_*]
    parameters: [LocationRequest.setPriority, FusedLocationProviderClient.getCurrentLocation#int]
  - role: priority
    members: [Priority.PRIORITY_HIGH_ACCURACY|PRIORITY_*]
    parameters:
      - LocationRequest.Builder.new(int,long)
      - LocationRequest.Builder|CurrentLocationRequest.Builder.setPriority
  - role: status
    members: [com.google.android.gms.common.ConnectionResult.SUCCESS|SERVICE_*, not com.google.android.gms.common.ConnectionResult.SERVICE_MISSING_PERMISSION]
  - {role: state, members: Geofence.GEOFENCE_TRANSITION_ENTER|GEOFENCE_TRANSITION_EXIT|GEOFENCE_TRANSITION_DWELL}
  - {role: option, members: GeofencingRequest.INITIAL_TRIGGER_*}
  - {role: option, members: Granularity.GRANULARITY_*}
  - {role: state, members: ActivityTransition.ACTIVITY_TRANSITION_*}
  - {role: option, members: DetectedActivity.* -> int}
  - {role: outcome, members: com.google.android.gms.common.api.CommonStatusCodes.SUCCESS|ERROR|RESOLUTION_REQUIRED|TIMEOUT}
  - {role: outcome, members: SleepSegmentEvent.STATUS_SUCCESSFUL|STATUS_*}

confused:
  - LocationRequest|Priority.PRIORITY_HIGH_ACCURACY|PRIORITY_BALANCED_POWER_ACCURACY|PRIORITY_LOW_POWER
  - LocationRequest.PRIORITY_LOW_POWER|PRIORITY_NO_POWER
  - Priority.PRIORITY_LOW_POWER|PRIORITY_PASSIVE
  - com.google.android.gms.common.ConnectionResult.SUCCESS|SERVICE_MISSING|SERVICE_VERSION_UPDATE_REQUIRED|SERVICE_DISABLED
  - Geofence.GEOFENCE_TRANSITION_ENTER|GEOFENCE_TRANSITION_EXIT|GEOFENCE_TRANSITION_DWELL
  - GeofencingRequest.INITIAL_TRIGGER_ENTER|INITIAL_TRIGGER_EXIT|INITIAL_TRIGGER_DWELL
  - Granularity.GRANULARITY_FINE|GRANULARITY_COARSE|GRANULARITY_PERMISSION_LEVEL
  - DetectedActivity.WALKING|ON_FOOT|RUNNING
  - DetectedActivity.IN_VEHICLE|ON_BICYCLE
  - DetectedActivity.STILL|TILTING|UNKNOWN
  - ActivityRecognitionResult.getTime|getElapsedRealtimeMillis
  - SleepSegmentEvent.getStartTimeMillis|getEndTimeMillis|getSegmentDurationMillis
  - DeviceOrientation.getHeadingDegrees|getHeadingErrorDegrees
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
      - ActivityRecognitionClient|ActivityRecognitionApi.requestActivityUpdates#long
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
  - {unit: count, min: 0, max: 100, readings: [DetectedActivity|SleepClassifyEvent.getConfidence]}
  - {unit: degrees, min: 0, max: 360, readings: [DeviceOrientation.getHeadingDegrees]}
