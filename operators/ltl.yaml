format: 1
acronym: LTL
name: LostTimeLimit
set: extended
category: deletion
guide_word: no answer
summary: >-
  Code that waits for a device, as with `withTimeout` or `await`, waits without a limit.
fault: >-
  The app hangs when a device never answers.
advice: >-
  Let the device stay silent, advance the clock past the limit, and assert that the app gives up.

kind: bypass
parameters:
  targets: [time-limit]

examples:
  - language: java
    before: |
      import android.bluetooth.BluetoothGatt;
      import java.util.concurrent.CountDownLatch;
      import java.util.concurrent.TimeUnit;

      class Example {
          boolean discover(BluetoothGatt gatt, CountDownLatch done) throws InterruptedException {
              gatt.discoverServices();
              return done.await(5, TimeUnit.SECONDS);
          }
      }
    after:
      - |
        return done.await(Long.MAX_VALUE, TimeUnit.SECONDS);
  - language: kotlin
    before: |
      import android.bluetooth.BluetoothGatt
      import java.util.concurrent.Semaphore
      import java.util.concurrent.TimeUnit

      fun measure(gatt: BluetoothGatt, done: Semaphore): Boolean {
          gatt.readRemoteRssi()
          return done.tryAcquire(2, TimeUnit.SECONDS)
      }
    after:
      - |
        return done.tryAcquire(Long.MAX_VALUE, TimeUnit.SECONDS)
