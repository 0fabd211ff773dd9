# How an imported library is recognised as one that wraps a device, so that a pack is proposed for it.

# A package looks like one if a part of its name is such a word. A word inside a longer part counts
# only if the imported name has that word too: `fastble.BleManager`, but not `table.Row`.
words:
  - beacon
  - beacons
  - ble
  - blessed
  - bluetooth
  - bluetoothle
  - btle
  - eddystone
  - gatt
  - geofence
  - geofencing
  - geolocation
  - gnss
  - gps
  - ibeacon
  - location
  - ndef
  - nfc
  - sensor
  - sensors
  - uwb
  - wifi

# The first parts of packages that are no library's.
platform: [android, dalvik, java, javax, kotlin]

# Parts of an import that show that the project's own build generates it.
generated: [BuildConfig, R, databinding]
