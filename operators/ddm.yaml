format: 1
acronym: DDM
name: DeletionDeviceMethods
set: paper
category: deletion
summary: >-
  A call that closes, stops or unregisters something, or that starts, registers, reads or writes it, does not run, nor
  what is chained to it. If its boolean result is used, that is true.
fault: >-
  A scan, connection or location request is never stopped, and drains the battery; or it is never started, or a
  command never reaches the device.
advice: >-
  Verify that the call is made, also on the paths that end in an error.

kind: delete-call
parameters:
  roles: [release, start, modify]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothSocket;
      import java.io.IOException;

      class Example {
          void hangUp(BluetoothSocket socket) {
              try {
                  socket.close();
              } catch (IOException e) {
                  throw new IllegalStateException(e);
              }
          }
      }
    after:
      - |
        if (false) socket.close();
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt

      fun hangUp(gatt: BluetoothGatt?) {
          gatt?.close()
      }
    after:
      - |
        Unit
