format: 1
acronym: DWC
name: DeletedWrapperCall
set: extended
category: deletion
guide_word: late
summary: >-
  A call of the app's own function is removed, if that function releases a device, or starts one and is called under a
  condition. A function's only call is not, since DDM stands for that.
fault: >-
  One path through the app forgets to stop or to restart, though the function for it exists.
advice: >-
  Take this very path, and assert that the device is started or released.

kind: delete-statement
parameters:
  targets: [wrapper]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;

      class Example {
          void leave(BluetoothAdapter adapter) {
              stopSearch(adapter);
              adapter.disable();
          }

          void pause(BluetoothAdapter adapter) {
              stopSearch(adapter);
          }

          void stopSearch(BluetoothAdapter adapter) {
              adapter.cancelDiscovery();
          }
      }
    after:
      - |
        if (false) stopSearch(adapter);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt

      fun BluetoothGatt.release() = close()

      fun onEnd(gatt: BluetoothGatt, hasFailed: Boolean) {
          if (hasFailed) {
              gatt.release()
          } else {
              gatt.disconnect()
              gatt.release()
          }
      }
    after:
      - |
        Unit
      - |
        Unit
