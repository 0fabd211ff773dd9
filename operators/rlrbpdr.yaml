format: 1
acronym: RLRBPDR
name: RandomLocationRequestBuilderPriorityDeviceReplacement
set: paper
category: replacement
summary: >-
  The priority or quality of a location request, Fused or the platform's, is another one.
fault: >-
  The request trades accuracy against battery in the wrong way.
advice: >-
  Capture the request and assert its priority or quality.

kind: swap-constant
parameters:
  roles: [priority]

examples:
  - language: java
    min_sdk: 31
    before: |
      import android.location.LocationRequest;

      class Example {
          void tune(LocationRequest.Builder request) {
              request.setQuality(LocationRequest.QUALITY_HIGH_ACCURACY);
          }
      }
    after:
      - |
        request.setQuality(LocationRequest.QUALITY_BALANCED_POWER_ACCURACY);
  - language: kotlin
    min_sdk: 31
    before: |
      import android.location.LocationRequest

      fun tune(request: LocationRequest.Builder) {
          request.setQuality(LocationRequest.QUALITY_LOW_POWER)
      }
    after:
      - |
        request.setQuality(LocationRequest.QUALITY_HIGH_ACCURACY)
