format: 1
acronym: DUC
name: DroppedUnitConversion
set: extended
category: replacement
guide_word: out of range
summary: >-
  A constant factor, offset, shift or bound beside a device's number is left out, a byte keeps its sign, or a mask is
  off by one bit.
fault: >-
  The app takes a reading in the wrong unit, gets a packet's size wrong, or tests the wrong flag.
advice: >-
  Deliver a value for which this step matters, and assert the exact result.

kind: misread
parameters:
  targets: [operand]

examples:
  - language: java
    before: |
      import android.location.Location;

      class Example {
          float kilometresAnHour(Location fix) {
              return fix.getSpeed() * 3.6f;
          }
      }
    after:
      - |
        return fix.getSpeed() * 1f;
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGattCharacteristic

      fun pulse(measurement: BluetoothGattCharacteristic) = measurement.value[1].toInt() and 0xFF
    after:
      - |
        fun pulse(measurement: BluetoothGattCharacteristic) = measurement.value[1].toInt() and -1
