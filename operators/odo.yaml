format: 1
acronym: ODO
name: OtherDeviceOption
set: extended
category: replacement
guide_word: other than expected
summary: >-
  A mode, flag or type becomes another of its family, such as another scan mode, write type or sensor type, or an
  immutable `PendingIntent` for a device.
fault: >-
  The app asks for, or tests for, the wrong mode or flag.
advice: >-
  Assert the very constant that the device is given, or answer with this one and with another.

kind: swap-constant
parameters:
  roles: [option, flag]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;

      class Example {
          void speedUp(BluetoothGatt gatt) {
              gatt.requestConnectionPriority(BluetoothGatt.CONNECTION_PRIORITY_HIGH);
          }
      }
    after:
      - |
        gatt.requestConnectionPriority(BluetoothGatt.CONNECTION_PRIORITY_BALANCED);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGattCharacteristic

      fun fireAndForget(target: BluetoothGattCharacteristic) {
          target.writeType = BluetoothGattCharacteristic.WRITE_TYPE_NO_RESPONSE
      }
    after:
      - |
        target.writeType = BluetoothGattCharacteristic.WRITE_TYPE_DEFAULT
