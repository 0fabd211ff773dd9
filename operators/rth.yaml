format: 1
acronym: RTH
name: RemovedThreadHop
set: extended
category: shift
guide_word: late
summary: >-
  A device call that is handed to another thread or coroutine context runs at once, where its caller is.
fault: >-
  A call that needs a certain thread, or that blocks, runs on the wrong one.
advice: >-
  Pause the looper or dispatcher, and assert that the device is called only once that runs.

kind: bypass
parameters:
  targets: [thread]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;
      import android.os.Handler;

      class Example {
          void discover(BluetoothGatt gatt, Handler main) {
              main.post(() -> gatt.discoverServices());
          }
      }
    after:
      - |
        ((Runnable) () -> gatt.discoverServices()).run();
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt
      import android.os.Handler

      fun disconnect(gatt: BluetoothGatt, main: Handler) {
          main.post { gatt.disconnect() }
      }
    after:
      - |
        Runnable { gatt.disconnect() }.run()
