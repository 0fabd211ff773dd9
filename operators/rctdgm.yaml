format: 1
acronym: RCTDGM
name: ReplaceCompatibleTypeDeviceGetMethods
set: paper
category: replacement
summary: >-
  A getter or query that is not boolean becomes another of the same type on the same object, by
  preference the one that it is most often confused with.
fault: >-
  The wrong value is read: latitude for longitude, name for address, time for elapsed time.
advice: >-
  Give each field of the test's object a different value, and assert where this one ends up.

kind: swap-getter
parameters:
  roles: [query]

examples:
  - language: java
    before: |
      import android.location.Location;

      class Example {
          double north(Location fix) {
              return fix.getLatitude();
          }
      }
    after:
      - |
        return fix.getLongitude();
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothDevice

      fun key(device: BluetoothDevice) = "device:${device.address}"
    after:
      - |
        fun key(device: BluetoothDevice) = "device:${device.name}"
  - language: java
    before: |
      import android.location.Location;
      import android.util.Log;

      class Example {
          void trace(Location fix) {
              Log.d("fix", "only a log sees " + fix.getLatitude());
          }
      }
    after: []
