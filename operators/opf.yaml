format: 1
acronym: OPF
name: OtherPayloadFormat
set: extended
category: replacement
guide_word: other than expected
summary: >-
  A value in a payload is read or written in another format, such as signed for unsigned.
fault: >-
  Large or negative values come out wrong, though small ones are right.
advice: >-
  Use a value with its top bit set, and assert the exact number.

kind: swap-constant
parameters:
  roles: [format]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGattCharacteristic;

      class Example {
          int pulse(BluetoothGattCharacteristic measurement) {
              return measurement.getIntValue(BluetoothGattCharacteristic.FORMAT_UINT8, 1);
          }
      }
    after:
      - |
        return measurement.getIntValue(BluetoothGattCharacteristic.FORMAT_SINT8, 1);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGattCharacteristic

      fun energy(measurement: BluetoothGattCharacteristic): Int =
          measurement.getIntValue(BluetoothGattCharacteristic.FORMAT_UINT16, 2)
    after:
      - |
        measurement.getIntValue(BluetoothGattCharacteristic.FORMAT_SINT16, 2)
