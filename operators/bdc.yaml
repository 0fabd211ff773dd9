format: 1
acronym: BDC
name: BuggyDeviceCallback
set: paper
category: "null"
summary: >-
  A new callback is null: an anonymous class, an object expression, a lambda, a method reference
  or an object of the app's own subclass.
fault: >-
  The callback is never created or is lost, so the outcome of a scan, connection or request
  reaches nobody.
advice: >-
  Capture the callback that the app hands to the API, call it, and assert its effect.

kind: null-creation
parameters:
  roles: [callback]

examples:
  - language: java
    before: |
      import android.bluetooth.le.BluetoothLeScanner;
      import android.bluetooth.le.ScanCallback;

      class Example {
          void scan(BluetoothLeScanner scanner) {
              scanner.startScan(new ScanCallback() {});
          }
      }
    after:
      - |
        scanner.startScan((ScanCallback) null);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothDevice
      import android.bluetooth.BluetoothGattCallback
      import android.content.Context

      fun connect(device: BluetoothDevice, context: Context) {
          val callback = object : BluetoothGattCallback() {}
          device.connectGatt(context, false, callback)
      }
    after:
      - |
        val callback = hazmutNull(object : BluetoothGattCallback() {})
