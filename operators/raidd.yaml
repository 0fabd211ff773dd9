format: 1
acronym: RAIDD
name: RandomActionIntentDeviceDefinition
set: paper
category: replacement
summary: >-
  A device's intent action, in an intent, a filter or a comparison, is another action of the same
  class.
fault: >-
  The app asks for, or listens to, the wrong event.
advice: >-
  Assert the action of the intent or filter, and send the receiver both the right action and a
  wrong one.

kind: swap-constant
parameters:
  roles: [action]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothDevice;
      import android.content.IntentFilter;

      class Example {
          void watch(IntentFilter filter) {
              filter.addAction(BluetoothDevice.ACTION_ACL_CONNECTED);
          }
      }
    after:
      - |
        filter.addAction(BluetoothDevice.ACTION_ACL_DISCONNECTED);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothAdapter
      import android.content.IntentFilter

      fun watch(filter: IntentFilter) {
          filter.addAction(BluetoothAdapter.ACTION_DISCOVERY_FINISHED)
      }
    after:
      - |
        filter.addAction(BluetoothAdapter.ACTION_DISCOVERY_STARTED)
