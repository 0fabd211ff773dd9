format: 1
acronym: LDT
name: LostDeviceTimer
set: extended
category: deletion
guide_word: late
summary: >-
  A timer whose task releases a device is never set, or a timer or job that starts or releases one is never cancelled.
fault: >-
  A scan or a connection attempt goes on for ever, or an old timer fires into the next connection.
advice: >-
  Advance the clock past the delay, and assert that the task has run, or after a cancellation that it has not.

kind: delete-statement
parameters:
  targets: [timer]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;
      import android.os.Handler;

      class Example {
          void search(BluetoothAdapter adapter, Handler handler) {
              adapter.startDiscovery();
              handler.postDelayed(() -> adapter.cancelDiscovery(), 10_000);
          }
      }
    after:
      - |
        if (false) handler.postDelayed(() -> adapter.cancelDiscovery(), 10_000);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt
      import android.os.Handler

      class Example(private val gatt: BluetoothGatt, private val handler: Handler) {
          private val giveUp = Runnable { gatt.disconnect() }

          fun onConnected() {
              handler.removeCallbacks(giveUp)
          }
      }
    after:
      - |
        Unit
