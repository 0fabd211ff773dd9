format: 1
acronym: DDM
name: DeletionDeviceMethods
set: paper
category: deletion
summary: >-
  A statement that closes, stops or unregisters something, or that starts or registers it, does
  not run.
fault: >-
  A scan, connection or location request is never stopped, and drains the battery; or it is never
  started.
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
