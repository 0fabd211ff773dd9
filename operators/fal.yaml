format: 1
acronym: FAL
name: ForcedApiLevel
set: extended
category: switch
guide_word: other than expected
summary: >-
  Device code behind a check of `SDK_INT` runs at every API level. The older branch gets a mutant too, if it names
  other permissions, or starts or releases something else.
fault: >-
  The app calls what an older phone lacks, or keeps to the old way on a phone that needs the new one.
advice: >-
  Run this code at a level on each side of the check, and assert which call or permission each uses.

kind: force-check
parameters:
  targets: [level]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;
      import android.os.Build;

      class Example {
          void readPhy(BluetoothGatt gatt) {
              if (Build.VERSION.SDK_INT >= 26) {
                  gatt.readPhy();
              }
          }
      }
    after:
      - |
        if (true) {
  - language: kotlin
    before: |
      import android.Manifest
      import android.os.Build

      fun needed(): String =
          if (Build.VERSION.SDK_INT >= 31) Manifest.permission.BLUETOOTH_SCAN
          else Manifest.permission.ACCESS_FINE_LOCATION
    after:
      - |
        if (true) Manifest.permission.BLUETOOTH_SCAN
      - |
        if (false) Manifest.permission.BLUETOOTH_SCAN
