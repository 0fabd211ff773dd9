format: 1
acronym: UDE
name: UnhandledDeviceException
set: extended
category: trap
guide_word: refused
summary: >-
  A handler around a device call passes the exception on: a `catch` or `runCatching` throws it, and a flow's `catch`
  or a task's failure listener is removed.
fault: >-
  The app crashes when a call is refused, as when Bluetooth is off or a permission has been revoked.
advice: >-
  Make the device call throw this exception, and assert that the app goes on and what it does.

kind: rethrow

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;

      class Example {
          boolean close(BluetoothGatt gatt) {
              try {
                  gatt.close();
                  return true;
              } catch (SecurityException revoked) {
                  return false;
              }
          }
      }
    after:
      - |
        } catch (SecurityException revoked) { if (true) throw revoked;
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt

      fun close(gatt: BluetoothGatt) {
          runCatching { gatt.close() }
      }
    after:
      - |
        runCatching { gatt.close() }.onFailure { throw it }
