format: 1
acronym: RDL
name: RemovedDeviceLock
set: extended
category: deletion
guide_word: late
summary: >-
  The lock around a device call excludes nothing, since each caller locks an object of its own.
fault: >-
  A callback on another thread changes or closes the connection while the app is using it.
advice: >-
  Block one thread inside the device call, and assert that a second one waits for it.

kind: bypass
parameters:
  targets: [lock]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;

      class Example {
          void close(BluetoothGatt gatt) {
              synchronized (this) {
                  gatt.close();
              }
          }
      }
    after:
      - |
        synchronized (new Object()) {
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt

      class Example {
          fun close(gatt: BluetoothGatt) = synchronized(this) { gatt.close() }
      }
    after:
      - |
        fun close(gatt: BluetoothGatt) = synchronized(Any()) { gatt.close() }
