format: 1
acronym: UNA
name: UnguardedNullAnswer
set: extended
category: null
guide_word: no answer
summary: >-
  A guard against a device's null is gone: `!= null` is always true in Java, and `?.`, `?:` or the test becomes `!!`
  in Kotlin. A function gets one mutant for each value that it guards.
fault: >-
  The app crashes when the adapter, the connection, a service or the last location is missing.
advice: >-
  Run this code while that value is null, and assert what the app does instead.

kind: force-check
parameters:
  targets: [null-guard]

examples:
  - language: java
    before: |
      import android.location.Location;
      import android.location.LocationManager;

      class Example {
          double north(LocationManager manager, String provider) {
              Location fix = manager.getLastKnownLocation(provider);
              return fix == null ? 0 : fix.getLatitude();
          }
      }
    after:
      - |
        return false ? 0 : fix.getLatitude();
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothManager

      fun ownName(manager: BluetoothManager): String? = manager.adapter?.name
    after:
      - |
        fun ownName(manager: BluetoothManager): String? = manager.adapter!!.name
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;

      class Example {
          private BluetoothAdapter adapter;

          void createOnce() {
              if (adapter == null) {
                  adapter = BluetoothAdapter.getDefaultAdapter();
              }
          }
      }
    after: []
