format: 1
acronym: NDID
name: NullDeviceInstanceDeclaration
set: paper
category: "null"
summary: >-
  A variable or field of a device type gets null, whatever would have produced its value.
fault: >-
  The app goes on without this object, as when the hardware or the service is missing, or the code that provides it
  has not run.
advice: >-
  Assert something that the app does with this object.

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
