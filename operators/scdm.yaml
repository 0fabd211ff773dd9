format: 1
acronym: SCDM
name: SwitchConditionalDeviceMethod
set: paper
category: switch
summary: >-
  A boolean query of a device is always true, and in a second mutant always false.
fault: >-
  The app assumes that a radio or provider is on, or off, or that a reading is present.
advice: >-
  Test both answers of the query, and assert what differs between them.

kind: force-result
parameters:
  roles: [query]
  values: [true, false]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;

      class Example {
          String status(BluetoothAdapter adapter) {
              return adapter.isEnabled() ? "on" : "off";
          }
      }
    after:
      - |
        return true ? "on" : "off";
      - |
        return false ? "on" : "off";
  - language: kotlin
    before: |
      import android.location.Location

      fun accuracy(fix: Location?): Float =
          if (fix?.hasAccuracy() == true) fix.accuracy else -1f
    after:
      - |
        if (fix?.hasAccuracy()?.let { true } == true) fix.accuracy else -1f
      - |
        if (fix?.hasAccuracy()?.let { false } == true) fix.accuracy else -1f
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;

      class Example {
          void search(BluetoothAdapter adapter) {
              if (!adapter.startDiscovery()) {
                  throw new IllegalStateException("a command is no query");
              }
          }
      }
    after: []
