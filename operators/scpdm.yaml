format: 1
acronym: SCPDM
aliases: [RCPDM]
name: SwitchConditionalParameterDeviceMethod
set: paper
category: switch
summary: >-
  A boolean argument of a device method is negated. In Kotlin, so is the value assigned to a
  device property.
fault: >-
  A flag is the wrong way round: auto-connect, notifications, background mode.
advice: >-
  Verify the call with the exact value of the flag.

kind: negate-argument

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;
      import android.bluetooth.BluetoothGattCharacteristic;

      class Example {
          void subscribe(BluetoothGatt gatt, BluetoothGattCharacteristic level) {
              gatt.setCharacteristicNotification(level, true);
          }
      }
    after:
      - |
        gatt.setCharacteristicNotification(level, false);
  - language: kotlin
    before: |
      import android.location.Criteria

      fun describe(criteria: Criteria, climbs: Boolean) {
          criteria.isAltitudeRequired = climbs
      }
    after:
      - |
        criteria.isAltitudeRequired = !climbs
