format: 1
acronym: TDC
name: TrapDeviceCallback
set: paper
category: trap
summary: >-
  A method of a callback fails on entry. The mutant is killed when a passing test reaches the
  method, even if the app catches the failure.
fault: >-
  This outcome never arrives during the tests, so whatever the method does is unchecked.
advice: >-
  Bring this outcome about, errors included, or capture the callback and call the method. Then assert what the app
  does.

kind: trap
parameters:
  roles: [callback]

examples:
  - language: java
    before: |
      import android.bluetooth.le.ScanCallback;
      import java.util.List;

      class Example {
          ScanCallback callback(List<Integer> errors) {
              return new ScanCallback() {
                  @Override
                  public void onScanFailed(int code) {
                      errors.add(code);
                  }
              };
          }
      }
    after:
      - |
        public void onScanFailed(int code) { if (true) { java.lang.System.err.println("hazmut trap ID"); throw new java.lang.Error("hazmut trap ID"); }
  - language: kotlin
    before: |
      import android.bluetooth.le.ScanCallback
      import android.bluetooth.le.ScanResult

      fun callback(seen: MutableList<ScanResult>): ScanCallback = object : ScanCallback() {
          override fun onScanResult(type: Int, result: ScanResult) {
              seen += result
          }
      }
    after:
      - |
        override fun onScanResult(type: Int, result: ScanResult) { if (true) { java.lang.System.err.println("hazmut trap ID"); throw kotlin.Error("hazmut trap ID") };
