format: 1
acronym: ODP
name: OtherDevicePermission
set: extended
category: replacement
guide_word: refused
summary: >-
  A permission for nearby devices becomes another one, such as BLUETOOTH_CONNECT for BLUETOOTH_SCAN.
fault: >-
  The app asks for or checks the wrong permission, and the call that needs the right one is refused.
advice: >-
  Grant all permissions but this one, and assert that the app notices, or assert which ones it asks for.

kind: swap-constant
parameters:
  roles: [access]

examples:
  - language: java
    before: |
      import android.Manifest;
      import android.content.Context;

      class Example {
          int mayScan(Context context) {
              return context.checkSelfPermission(Manifest.permission.BLUETOOTH_SCAN);
          }
      }
    after:
      - |
        return context.checkSelfPermission(Manifest.permission.BLUETOOTH_CONNECT);
  - language: kotlin
    before: |
      import android.Manifest

      fun needed() = listOf(Manifest.permission.BLUETOOTH_CONNECT)
    after:
      - |
        fun needed() = listOf(Manifest.permission.BLUETOOTH_SCAN)
