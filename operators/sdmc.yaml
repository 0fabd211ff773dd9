format: 1
acronym: SDMC
name: ShiftDeviceMethodCall
set: paper
category: shift
summary: >-
  Such a statement runs at another time: earlier or later in its method, and in another lifecycle
  method of its class. An `if`, `try` or `?.let` that holds nothing else moves with it.
fault: >-
  A resource is released while it is still needed, or held for longer than it should be.
advice: >-
  Verify the order of the calls, and after each lifecycle step what has and has not been released.

kind: move-call
parameters:
  roles: [release, start]
  replacements:
    onCreate: [onResume, onStart, onStartCommand, onDestroy]
    onStart: [onCreate, onResume, onStop]
    onStartCommand: [onCreate, onDestroy]
    onResume: [onCreate, onStart, onPause]
    onPause: [onDestroy, onStop, onResume]
    onStop: [onDestroy, onPause, onStart]
    onDestroyView: [onDestroy, onStop, onPause]
    onDestroy: [onPause, onStop, onStartCommand, onResume, onStart, onCreate]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;
      import android.bluetooth.BluetoothGattCharacteristic;

      class Example {
          void send(BluetoothGatt gatt, BluetoothGattCharacteristic command) {
              gatt.writeCharacteristic(command);
              gatt.disconnect();
          }
      }
    after:
      - |
        if (false) gatt.writeCharacteristic(command);
        gatt.disconnect(); gatt.writeCharacteristic(command);
      - |
        void send(BluetoothGatt gatt, BluetoothGattCharacteristic command) { gatt.disconnect();
        if (false) gatt.disconnect();
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothAdapter
      import android.bluetooth.BluetoothDevice

      fun pair(adapter: BluetoothAdapter, device: BluetoothDevice, known: MutableList<String>) {
          adapter.cancelDiscovery()
          known.add(device.address)
      }
    after:
      - |
        Unit
        known.add(device.address); adapter.cancelDiscovery()
