format: 1
acronym: ADR
name: AssumedDeviceReady
set: extended
category: switch
guide_word: refused
summary: >-
  A comparison with a device's state always comes out as it does when the device is on, connected, bonded or in range.
  If it guards a start or a command, it always lets that through.
fault: >-
  The app goes on while the radio is off or the link is down, or misses that it has gone down.
advice: >-
  Report the other state, and assert what the app does differently.

kind: force-check
parameters:
  targets: [state]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;
      import android.bluetooth.BluetoothProfile;

      class Example {
          void changed(BluetoothGatt gatt, int state) {
              if (state == BluetoothProfile.STATE_CONNECTED) {
                  gatt.discoverServices();
              }
          }
      }
    after:
      - |
        if (true) {
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothDevice

      fun isPaired(device: BluetoothDevice) = device.bondState == BluetoothDevice.BOND_BONDED
    after:
      - |
        fun isPaired(device: BluetoothDevice) = true
