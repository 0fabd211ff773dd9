format: 1
acronym: BDL
name: BuggyDeviceListener
set: paper
category: "null"
summary: >-
  A new listener is null: an anonymous class, an object expression, a lambda, a method reference
  or an object of the app's own subclass.
fault: >-
  The listener is never created or is lost, so updates from the device reach nobody.
advice: >-
  Capture the listener that the app registers, send it an update, and assert its effect.

kind: null-creation
parameters:
  roles: [listener]

examples:
  - language: java
    before: |
      import android.location.Location;
      import android.location.LocationManager;
      import java.util.List;

      class Example {
          void track(LocationManager manager, List<Location> path) {
              manager.requestLocationUpdates("gps", 1000, 0, fix -> path.add(fix));
          }
      }
    after:
      - |
        manager.requestLocationUpdates("gps", 1000, 0, (android.location.LocationListener) null);
  - language: kotlin
    before: |
      import android.location.Location
      import android.location.LocationManager

      fun track(manager: LocationManager, path: MutableList<Location>) {
          manager.requestLocationUpdates("gps", 1000L, 0f) { fix -> path += fix }
      }
    after:
      - |
        manager.requestLocationUpdates("gps", 1000L, 0f , hazmutNull(android.location.LocationListener(requestLocationUpdates@{ fix -> path += fix })))
