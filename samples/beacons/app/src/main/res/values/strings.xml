<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name">Site beacons</string>
    <string name="badge_failed">Machines cannot sense you</string>
</resources>
