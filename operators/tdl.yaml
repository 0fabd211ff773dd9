format: 1
acronym: TDL
name: TrapDeviceListener
set: paper
category: trap
summary: >-
  A method of a listener, or a lambda that serves as one, fails on entry. The mutant is killed
  when a passing test reaches it, even if the app catches the failure.
fault: >-
  This event never arrives during the tests, so whatever the method does is unchecked.
advice: >-
  Bring this event about, or capture the listener and send it the event. Then assert what the app does.

kind: trap
parameters:
  roles: [listener]

examples:
  - language: java
    before: |
      import android.location.Location;
      import android.location.LocationListener;
      import java.util.List;

      class Example {
          LocationListener recorder(List<Location> path) {
              return fix -> path.add(fix);
          }
      }
    after:
      - |
        return fix -> { if (true) { java.lang.System.err.println("hazmut trap ID"); throw new java.lang.Error("hazmut trap ID"); } path.add(fix); };
  - language: kotlin
    before: |
      import android.location.Location
      import android.location.LocationListener

      fun recorder(path: MutableList<Location>) = LocationListener { fix -> path += fix }
    after:
      - |
        fun recorder(path: MutableList<Location>) = LocationListener { fix -> if (true) { java.lang.System.err.println("hazmut trap ID"); throw kotlin.Error("hazmut trap ID") }; path += fix }
