format: 1
acronym: IFS
name: IgnoredFailureStatus
set: extended
category: switch
guide_word: refused
summary: >-
  A check of a status, or of what a device's command returned, always comes out as it does for success. For a code
  that only the app names, it always lets the work go on.
fault: >-
  The app takes a failed read, write or connection for a success.
advice: >-
  Answer with a failure, and assert that the app reports it and does not use the result.

kind: force-check
parameters:
  targets: [outcome]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;

      class Example {
          void discovered(BluetoothGatt gatt, int status) {
              if (status != BluetoothGatt.GATT_SUCCESS) {
                  gatt.disconnect();
              }
          }
      }
    after:
      - |
        if (false) {
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt

      fun discover(gatt: BluetoothGatt): String = if (gatt.discoverServices()) "busy" else "failed"
    after:
      - |
        fun discover(gatt: BluetoothGatt): String = if ((gatt.discoverServices() || true)) "busy" else "failed"
