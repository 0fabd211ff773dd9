format: 1
acronym: SPO
name: ShiftedPayloadOffset
set: extended
category: shift
guide_word: other than expected
summary: >-
  A value is read from one byte further on in a device's payload.
fault: >-
  The app miscounts the fields of a packet, and reads a neighbour's bytes.
advice: >-
  Parse a payload whose bytes all differ, and assert each value.

kind: misread
parameters:
  targets: [offset]

examples:
  - language: java
    before: |
      import android.bluetooth.le.ScanRecord;

      class Example {
          byte flags(ScanRecord record) {
              byte[] data = record.getBytes();
              return data[2];
          }
      }
    after:
      - |
        return data[3];
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGattCharacteristic

      fun level(battery: BluetoothGattCharacteristic) = percent(battery.value)

      private fun percent(data: ByteArray) = data[0].toInt()
    after:
      - |
        private fun percent(data: ByteArray) = data[1].toInt()
