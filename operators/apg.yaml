format: 1
acronym: APG
name: AssumedPermissionGranted
set: extended
category: switch
guide_word: refused
summary: >-
  A check of a permission that a device needs always says that it is granted.
fault: >-
  The app uses a device without asking, and crashes or gets nothing once the user has refused.
advice: >-
  Deny this permission alone, and assert that the app asks for it or holds back.

kind: force-check
parameters:
  targets: [permission]

examples:
  - language: java
    before: |
      import android.Manifest;
      import android.content.Context;
      import android.content.pm.PackageManager;

      class Example {
          boolean mayLocate(Context context) {
              int answer = context.checkSelfPermission(Manifest.permission.ACCESS_FINE_LOCATION);
              return answer == PackageManager.PERMISSION_GRANTED;
          }
      }
    after:
      - |
        return true;
  - language: kotlin
    before: |
      import android.Manifest.permission.BLUETOOTH_SCAN
      import android.content.Context
      import android.content.pm.PackageManager.PERMISSION_GRANTED

      fun mustAsk(context: Context) = context.checkSelfPermission(BLUETOOTH_SCAN) != PERMISSION_GRANTED
    after:
      - |
        fun mustAsk(context: Context) = false
  - language: kotlin
    before: |
      import android.Manifest.permission.CAMERA
      import android.content.Context
      import android.content.pm.PackageManager.PERMISSION_GRANTED

      fun mayFilm(context: Context) = context.checkSelfPermission(CAMERA) == PERMISSION_GRANTED
    after: []
