format: 1
acronym: RBO
name: ReversedByteOrder
set: extended
category: replacement
guide_word: other than expected
summary: >-
  A buffer over a device's payload has the opposite byte order.
fault: >-
  The app reads little-endian numbers as big-endian, or the reverse.
advice: >-
  Parse a number of several bytes that all differ, and assert its value.

kind: misread
parameters:
  targets: [order]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGattCharacteristic;
      import java.nio.ByteBuffer;
      import java.nio.ByteOrder;

      class Example {
          short weight(BluetoothGattCharacteristic scale) {
              return ByteBuffer.wrap(scale.getValue()).order(ByteOrder.LITTLE_ENDIAN).getShort();
          }
      }
    after:
      - |
        return ByteBuffer.wrap(scale.getValue()).order(ByteOrder.BIG_ENDIAN).getShort();
  - language: kotlin
    before: |
      import android.bluetooth.le.ScanRecord
      import java.nio.ByteBuffer
      import java.nio.ByteOrder

      fun major(record: ScanRecord) = ByteBuffer.wrap(record.bytes).order(ByteOrder.BIG_ENDIAN).short
    after:
      - |
        fun major(record: ScanRecord) = ByteBuffer.wrap(record.bytes).order(ByteOrder.LITTLE_ENDIAN).short
