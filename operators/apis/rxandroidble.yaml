format: 1
name: rxandroidble
summary: RxAndroidBle for RxJava 2.
signatures: [signatures/rxandroidble.sig]
# Enums. A family needs no device class.
supporting: [NotificationSetupMode, RxBleClient.State, "*ConnectionState", IsConnectable, ScanCallbackType]

classes:
  configurable: ["*.Builder"]

# The other operations do nothing until they are subscribed to.
methods:
  release: [BackgroundScanner.stopBackgroundBleScan]
  start: [BackgroundScanner.scanBleDeviceInBackground]
  query: [get*|is*, not RxBleClient.getBleDevice|getBackgroundScanner]
  payload:
    - RxBleConnection.readCharacteristic|readDescriptor|setupNotification|setupIndication
    - ScanRecord.getBytes|getManufacturerSpecificData|getServiceData
    - RxBleScanResult.getScanRecord
    - ValueInterpreter.get*Value
  configure: ["*.Builder.set*"]
  finish: ["*.Builder.build"]

families:
  - {role: format, members: ValueInterpreter.FORMAT_*INT*}
  - {role: format, members: ValueInterpreter.FORMAT_*FLOAT}
  - {role: state, members: [RxBleClient.State.READY|*, "*ConnectionState.CONNECTED|*", "*BleAdapterState.STATE_ON|STATE_*"]}
  - {role: option, members: [ScanSettings.SCAN_MODE_*, NotificationSetupMode.*]}
  - {role: option, members: ScanSettings.CALLBACK_TYPE_*}

confused:
  - ValueInterpreter.FORMAT_UINT8|FORMAT_SINT8
  - ValueInterpreter.FORMAT_UINT16|FORMAT_SINT16
  - ValueInterpreter.FORMAT_UINT32|FORMAT_SINT32
  - RxBleConnection.RxBleConnectionState.CONNECTED|CONNECTING
  - RxBleConnection.RxBleConnectionState.DISCONNECTED|DISCONNECTING
  - ScanSettings.SCAN_MODE_LOW_LATENCY|SCAN_MODE_LOW_POWER|SCAN_MODE_BALANCED
  - RxBleDevice.getMacAddress|getName
  - ScanFilter.getDeviceAddress|getDeviceName

quantities:
  - {unit: bytes, min: 23, max: 517, parameters: [RxBleConnection.requestMtu]}
  - {unit: dbm, min: -127, max: 126, readings: [ScanResult|RxBleScanResult.getRssi]}
  - {unit: offset, min: 0, parameters: [ValueInterpreter.getIntValue|getFloatValue#3, ValueInterpreter.getStringValue#2]}
