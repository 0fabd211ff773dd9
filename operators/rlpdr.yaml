format: 1
acronym: RLPDR
name: RandomLocationProviderDeviceReplacement
set: paper
category: replacement
summary: >-
  A location provider, whether a constant, a literal or a variable, is another provider. A
  provider status or a location permission is another of its family.
fault: >-
  The app uses a provider that is coarser or costlier than it should be, or checks the wrong
  status or permission.
advice: >-
  Stub and verify with the exact provider or permission, and make the others answer differently.

kind: swap-constant
parameters:
  roles: [provider, status, permission]

examples:
  - language: java
    before: |
      import android.location.Location;
      import android.location.LocationManager;

      class Example {
          Location last(LocationManager manager) {
              return manager.getLastKnownLocation(LocationManager.GPS_PROVIDER);
          }
      }
    after:
      - |
        return manager.getLastKnownLocation(LocationManager.NETWORK_PROVIDER);
  - language: kotlin
    before: |
      import android.Manifest
      import android.content.Context

      fun permission(context: Context) =
          context.checkSelfPermission(Manifest.permission.ACCESS_FINE_LOCATION)
    after:
      - |
        context.checkSelfPermission(Manifest.permission.ACCESS_COARSE_LOCATION)
