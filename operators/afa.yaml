format: 1
acronym: AFA
name: AcceptedForeignAnswer
set: extended
category: switch
guide_word: other than expected
summary: >-
  In a callback, a check of which device, characteristic or sensor has answered always finds the expected one.
fault: >-
  The app takes another device's or characteristic's answer for the one that it waits for.
advice: >-
  Deliver an answer from something else, and assert that the app ignores it or treats it as that.

kind: force-check
parameters:
  targets: [identity]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothAdapter;
      import java.util.List;

      class Example {
          BluetoothAdapter.LeScanCallback find(String address, List<Integer> strengths) {
              return (device, rssi, record) -> {
                  if (address.equals(device.getAddress())) {
                      strengths.add(rssi);
                  }
              };
          }
      }
    after:
      - |
        if (true) {
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothAdapter

      fun find(name: String, strengths: MutableList<Int>) = BluetoothAdapter.LeScanCallback { device, rssi, _ ->
          if (device.name == name) strengths.add(rssi)
      }
    after:
      - |
        if (true) strengths.add(rssi)
