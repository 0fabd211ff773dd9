format: 1
acronym: UDC
name: UnguardedDeviceCall
set: extended
category: switch
guide_word: late
summary: >-
  A check of the app's own fields, before a device call or at the start of a callback, always lets the work go on.
fault: >-
  The app starts twice, uses what it has closed, or acts on an answer that arrives after it has stopped.
advice: >-
  Call this code in the state that the check is there for, and assert that nothing happens.

kind: force-check
parameters:
  targets: [own-state]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;

      class Example {
          private boolean searching = true;

          void search(BluetoothAdapter adapter) {
              if (searching) {
                  return;
              }
              adapter.startDiscovery();
          }
      }
    after:
      - |
        if (false) {
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt

      class Example(private var isClosed: Boolean) {
          fun refresh(gatt: BluetoothGatt) {
              if (!isClosed) gatt.discoverServices()
          }
      }
    after:
      - |
        if (!false) gatt.discoverServices()
