format: 1
acronym: DDBID
name: DefaultDeviceBuilderInstanceDeclaration
set: paper
category: replacement
summary: >-
  A device builder or object keeps only its required arguments. Its optional setters are dropped,
  whether they are chained, stand in `apply`, or follow its declaration.
fault: >-
  A request, filter or setting is built with the defaults instead of what the app needs.
advice: >-
  Capture the object that is passed to the API, and assert its settings.

kind: strip-configuration
parameters:
  roles: [configure]

examples:
  - language: java
    before: |
      import android.bluetooth.le.ScanSettings;

      class Example {
          ScanSettings settings() {
              return new ScanSettings.Builder().setScanMode(ScanSettings.SCAN_MODE_LOW_LATENCY).build();
          }
      }
    after:
      - |
        return new ScanSettings.Builder().build();
  - language: kotlin
    before: |
      import android.location.Criteria

      fun criteria() = Criteria().apply { accuracy = Criteria.ACCURACY_FINE }
    after:
      - |
        fun criteria() = Criteria()
