format: 1
acronym: AIR
name: AcceptedImplausibleReading
set: extended
category: switch
guide_word: out of range
summary: >-
  A check of a reading's range, of a payload's length or of whether a result is empty, or the app's own judgement of a
  reading, always lets the work go on.
fault: >-
  The app uses a stale or inaccurate fix, a reading that is no number, or a payload that is too short.
advice: >-
  Deliver a value that fails this check, and assert that the app does not use it.

kind: force-check
parameters:
  targets: [reading]

examples:
  - language: java
    before: |
      import android.location.Location;
      import java.util.List;

      class Example {
          void record(Location fix, List<Location> track) {
              if (fix.getAccuracy() > 20) {
                  return;
              }
              track.add(fix);
          }
      }
    after:
      - |
        if (false) {
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGattCharacteristic

      fun first(measurement: BluetoothGattCharacteristic): Byte? {
          val data = measurement.value
          if (data.size < 8) return null
          return data[0]
      }
    after:
      - |
        if (false) return null
