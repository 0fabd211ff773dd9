format: 1
acronym: DVO
name: DeviceVariablesOperator
set: paper
category: replacement
summary: >-
  A number is larger, and in a second mutant smaller: one given to a device API or stored as a
  device intent's extra, the delay of a posted task that uses a device, or one that a device
  reading is compared with. It stays within the range that the API accepts.
fault: >-
  An interval, distance, power or threshold is in the wrong unit or off by a digit, which costs
  battery or accuracy.
advice: >-
  Verify the exact number, and test a threshold with a reading on each side of it.

kind: change-number
parameters:
  scales:
    nanos: {factor: 10, step: 1000000000}
    micros: {factor: 10, step: 100000}
    millis: {factor: 10, step: 1000}
    seconds: {factor: 10, step: 10}
    meters: {factor: 10, step: 10}
    speed: {factor: 10, step: 1}
    count: {factor: 2, step: 1}
    bytes: {factor: 2, step: 1}
    dbm: {step: 20}
    degrees: {step: 45}
    sensed: {factor: 2, step: 1}

examples:
  - language: java
    before: |
      import android.location.LocationListener;
      import android.location.LocationManager;

      class Example {
          void track(LocationManager manager, LocationListener listener, long interval) {
              manager.requestLocationUpdates("gps", interval, 50, listener);
          }
      }
    after:
      - |
        manager.requestLocationUpdates("gps", java.lang.Math.max(java.lang.Math.min(interval, 100000000000000L) * 10L, 1000L), 50, listener);
      - |
        manager.requestLocationUpdates("gps", interval / 10L, 50, listener);
      - |
        manager.requestLocationUpdates("gps", interval, 500, listener);
      - |
        manager.requestLocationUpdates("gps", interval, 5, listener);
  - language: kotlin
    before: |
      import android.bluetooth.le.ScanResult

      fun isNear(result: ScanResult) = result.rssi > -70
    after:
      - |
        fun isNear(result: ScanResult) = result.rssi > -50
      - |
        fun isNear(result: ScanResult) = result.rssi > -90
