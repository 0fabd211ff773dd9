format: 1
acronym: SNR
name: StateNotReset
set: extended
category: deletion
guide_word: late
summary: >-
  Where the app releases a device or finds it gone, or a device calls back, a field keeps its value: the statement
  that resets or clears it is removed.
fault: >-
  What is left from the last connection or scan spoils the next one.
advice: >-
  Stop or disconnect, start again, and assert that the second time works like the first.

kind: delete-statement
parameters:
  targets: [reset]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;

      class Example {
          private boolean connected = true;

          void open(BluetoothGatt gatt) {
              connected = gatt.connect();
          }

          void close(BluetoothGatt gatt) {
              gatt.close();
              connected = false;
          }
      }
    after:
      - |
        if (false) connected = false;
  - language: kotlin
    before: |
      import android.location.LocationListener
      import android.location.LocationManager

      class Example(private var fixes: Int) {
          fun counter() = LocationListener { fixes++ }

          fun stop(manager: LocationManager, listener: LocationListener) {
              manager.removeUpdates(listener)
              fixes = 0
          }
      }
    after:
      - |
        Unit
