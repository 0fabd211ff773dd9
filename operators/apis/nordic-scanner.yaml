format: 1
name: nordic-scanner
summary: Nordic's Scanner Compat Library.
signatures: [signatures/nordic-scanner.sig]

classes:
  callback: [ScanCallback]
  configurable: ["*.Builder"]

methods:
  release: [BluetoothLeScannerCompat.stopScan]
  start: [BluetoothLeScannerCompat.startScan|flushPendingScanResults]
  query: [get*|is*|has*, ScanFilter.matches, not getScanner]
  payload: [ScanRecord.getBytes|getManufacturerSpecificData|getServiceData]
  configure: ["*.Builder.set*"]
  finish: ["*.Builder.build"]

families:
  - {role: option, members: ScanSettings.SCAN_MODE_*}
  - {role: option, members: ScanSettings.CALLBACK_TYPE_*}
  - {role: option, members: ScanSettings.MATCH_MODE_*}
  - {role: option, members: ScanSettings.MATCH_NUM_*}

confused:
  - ScanSettings.SCAN_MODE_LOW_LATENCY|SCAN_MODE_LOW_POWER|SCAN_MODE_BALANCED
  - ScanFilter.getDeviceAddress|getDeviceName
  - ScanRecord.getTxPowerLevel|getAdvertiseFlags
  - ScanResult.getRssi|getTxPower
  - ScanResult.getPrimaryPhy|getSecondaryPhy

quantities:
  - {unit: millis, min: 0, parameters: [ScanSettings.Builder.setReportDelay]}
  - {unit: millis, min: 1, parameters: [ScanSettings.Builder.setPowerSave|setMatchOptions#long]}
  - {unit: dbm, min: -127, max: 126, readings: [ScanResult.getRssi|getTxPower, ScanRecord.getTxPowerLevel]}
