format: 1
name: sensors
summary: Motion, position and environment sensors.
signatures: [signatures/sensors.sig]

classes:
  # SensorEventCallback is a listener, as it implements one.
  callback: [SensorManager.DynamicSensorCallback]
  listener: ["*Listener"]

methods:
  release: [SensorManager.unregister*|cancelTriggerSensor, SensorDirectChannel.close]
  start: [SensorManager.register*|requestTriggerSensor|flush]
  query:
    - get*|is*
    # These fill the arrays that they are given.
    - not SensorManager.getAngleChange|getOrientation|getQuaternionFromVector|getRotationMatrix*
    - not SensorManager.getDefaultSensor

vocabulary:
  units:
    sensed: A sensor's value, whose unit depends on the sensor's type.

families:
  - {role: option, members: [Sensor.TYPE_* -> int, not Sensor.TYPE_ALL|TYPE_DEVICE_PRIVATE_BASE, SensorManager.SENSOR_DELAY_*]}
  - {role: state, members: SensorManager.SENSOR_STATUS_*}

confused:
  - Sensor.TYPE_ACCELEROMETER|TYPE_LINEAR_ACCELERATION|TYPE_GRAVITY
  - Sensor.TYPE_ROTATION_VECTOR|TYPE_GAME_ROTATION_VECTOR
  - Sensor.TYPE_STEP_COUNTER|TYPE_STEP_DETECTOR
  - Sensor.TYPE_GYROSCOPE|TYPE_GYROSCOPE_UNCALIBRATED
  - Sensor.TYPE_MAGNETIC_FIELD|TYPE_MAGNETIC_FIELD_UNCALIBRATED
  - Sensor.TYPE_LIGHT|TYPE_PROXIMITY
  - SensorManager.SENSOR_DELAY_NORMAL|SENSOR_DELAY_FASTEST|SENSOR_DELAY_GAME|SENSOR_DELAY_UI
  - SensorManager.SENSOR_STATUS_UNRELIABLE|SENSOR_STATUS_ACCURACY_LOW|SENSOR_STATUS_NO_CONTACT
  - SensorManager.SENSOR_STATUS_ACCURACY_HIGH|SENSOR_STATUS_ACCURACY_MEDIUM
  - Sensor.getType|getVersion
  - Sensor.getName|getVendor|getStringType
  - Sensor.getMaximumRange|getResolution|getPower
  - Sensor.getMinDelay|getMaxDelay
  - Sensor.getFifoMaxEventCount|getFifoReservedEventCount
  - SensorManager.getSensorList|getDynamicSensorList
  - GeomagneticField.getDeclination|getInclination
  - GeomagneticField.getX|getY|getZ
  - GeomagneticField.getFieldStrength|getHorizontalStrength

# The sampling period has no quantity: apps mostly pass a SENSOR_DELAY_* mode there.
quantities:
  - unit: micros
    min: 0
    parameters:
      - SensorManager.registerListener(SensorEventListener,Sensor,int,int*)#4
    readings: [Sensor.getMinDelay|getMaxDelay]
  - {unit: meters, readings: [SensorManager.getAltitude]}
  - {unit: sensed, fields: [SensorEvent|TriggerEvent.values]}
