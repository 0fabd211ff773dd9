format: 1
acronym: NRDM
name: NullReferenceDeviceMethods
set: paper
category: "null"
summary: >-
  A reference argument of a device method or constructor is null, typed so that the same overload
  is called.
fault: >-
  A provider, UUID, filter or callback is not set up by the time that it is passed.
advice: >-
  Verify the call with its exact arguments, not with a matcher that accepts anything.

kind: null-argument

examples:
  - language: java
    before: |
      import android.location.LocationListener;
      import android.location.LocationManager;

      class Example {
          void stop(LocationManager manager, LocationListener listener) {
              manager.removeUpdates(listener);
          }
      }
    after:
      - |
        manager.removeUpdates((LocationListener) null);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt
      import android.bluetooth.BluetoothGattCharacteristic

      fun read(gatt: BluetoothGatt, level: BluetoothGattCharacteristic) {
          gatt.readCharacteristic(level)
      }
    after:
      - |
        gatt.readCharacteristic(hazmutNull(level))
