format: 1
acronym: NDID
name: NullDeviceInstanceDeclaration
set: paper
category: "null"
summary: >-
  A variable or field of a device type gets null, whatever would have produced its value.
fault: >-
  The device has no such hardware, the service is missing, or there is no fix or connection yet,
  so the platform returns null.
advice: >-
  Assert what the app does with the object when it is there, and in a second test have the
  platform return null and assert how the app copes.

kind: null-variable

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;
      import android.bluetooth.BluetoothManager;

      class Example {
          boolean canConnect(BluetoothManager manager) {
              BluetoothAdapter adapter = manager.getAdapter();
              return adapter != null;
          }
      }
    after:
      - |
        BluetoothAdapter adapter = null;
  - language: kotlin
    before: |
      import android.location.LocationManager

      fun hasFix(manager: LocationManager): Boolean {
          val last = manager.getLastKnownLocation("gps")
          return last != null
      }
    after:
      - |
        val last = hazmutNull(manager.getLastKnownLocation("gps"))
  - language: java
    before: |
      class Example {
          static class Location {}

          Object home() {
              Location home = new Location();
              return home;
          }
      }
    after: []
