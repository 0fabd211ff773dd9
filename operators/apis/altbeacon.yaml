format: 1
name: altbeacon
summary: The Android Beacon Library (AltBeacon), under its current and its deprecated names.
signatures: [signatures/altbeacon.sig]
supporting:
  - "*Exception"
  - "*.Companion"
  - BackgroundPowerSaverInternal
  - InternalBeaconConsumer
  - Settings.Defaults

classes:
  callback: ["*Notifier", NonBeaconLeScanCallback]
  configurable: ["*.Builder", BeaconParser]

methods:
  release:
    - BeaconManager.stop*|remove*|unbind|disableForegroundServiceScanning
    - BeaconTransmitter.stopAdvertising
    - RegionBootstrap.disable|removeRegion
  start:
    - BeaconManager.start*|add*Notifier|setMonitorNotifier|setRangeNotifier|bind|requestStateForRegion
    - BeaconManager.updateScanPeriods|*Settings|enableForegroundServiceScanning
    - not BeaconManager.getActiveSettings
    - BeaconTransmitter.startAdvertising
    - RegionBootstrap.addRegion
  query:
    - get*|is*|has*
    - BeaconManager.checkAvailability|foregroundServiceStartFailed
    - Identifier.toInt|toHexString|toUuidString
    - Region.matchesBeacon
    - not getInstance*|getApplicationContext
    - not BeaconManager.getBeaconParsers|getRegionViewModel
  payload: [Identifier.toByteArray*, Beacon.getLastPacketRawBytes]
  expose: [BeaconManager.getBeaconParsers]
  configure: ["*.Builder.set*", BeaconParser.set*|addExtraDataParser]
  finish: ["*.Builder.build"]

families:
  - {role: state, members: MonitorNotifier.INSIDE|OUTSIDE}
  - {role: outcome, members: BeaconTransmitter.SUPPORTED|NOT_SUPPORTED_*}

# The likeliest replacements are ones that older releases of the library have too.
confused:
  - Beacon|Region.getId2|getId3|getId1
  - Beacon.getRssi|getTxPower
  - Beacon.getDistance|getRunningAverageRssi()
  - Beacon.getBluetoothAddress|getBluetoothName|getParserIdentifier
  - Beacon.getManufacturer|getBeaconTypeCode|getServiceUuid
  - Beacon.getDataFields|getExtraDataFields
  - Beacon.getFirstCycleDetectionTimestamp|getLastCycleDetectionTimestamp
  - Beacon.getPacketCount|getMeasurementCount
  - BeaconManager.getMonitoredRegions|getRangedRegions
  - BeaconManager.getForegroundScanPeriod|getForegroundBetweenScanPeriod
  - BeaconManager.getBackgroundScanPeriod|getBackgroundBetweenScanPeriod
  - BeaconTransmitter.getAdvertiseMode|getAdvertiseTxPowerLevel
  - Identifier.toInt|getByteCount
  - Identifier.toHexString|toUuidString
  - Region.getUniqueId|getBluetoothAddress

quantities:
  - unit: millis
    min: 0
    parameters:
      - BeaconManager.set*ScanPeriod|setRegionExitPeriod|setMaxTrackingAge
      - RunningAverageRssiFilter.setSampleExpirationMilliseconds
      - Settings.ScanPeriods.new#long
  - {unit: meters, min: 0, readings: [Beacon.getDistance]}
  - unit: dbm
    min: -128
    max: 127
    parameters: [Beacon.Builder.setTxPower|setRssi|setRunningAverageRssi]
    readings: [Beacon.getRssi|getTxPower|getRunningAverageRssi]
