format: 1
acronym: LHO
name: LostHandOver
set: extended
category: deletion
guide_word: no answer
summary: >-
  A device's callback does not pass its news on: a call of the app's own listener, or one that resumes what waits for
  the answer, is removed.
fault: >-
  The device answers, but the rest of the app never hears of it and waits for ever.
advice: >-
  Deliver this callback, and assert that the listener is told or that the waiting call returns.

kind: delete-statement
parameters:
  targets: [hand-over]

examples:
  - language: java
    before: |
      import android.location.Location;
      import android.location.LocationListener;
      import java.util.concurrent.CountDownLatch;

      class Example {
          LocationListener firstFix(CountDownLatch arrived) {
              return (Location fix) -> {
                  arrived.countDown();
              };
          }
      }
    after:
      - |
        if (false) arrived.countDown();
  - language: kotlin
    before: |
      import android.bluetooth.le.ScanCallback

      interface Screen {
          fun showError(code: Int)
      }

      fun watch(screen: Screen) = object : ScanCallback() {
          override fun onScanFailed(errorCode: Int) {
              screen.showError(errorCode)
          }
      }
    after:
      - |
        Unit
