format: 1
name: nordic-kotlin-1
summary: Version 1 of Nordic's Kotlin BLE Library, no.nordicsemi.android.kotlin.ble.
signatures: [signatures/nordic-kotlin-1.sig]
# Enums and helpers. A family needs no device class.
supporting:
  - "*Kt|*Format|*Phy|*Type|*Mode|*Permission|*Property|*Priority|*Matches|*DataStatus|Mock*"
  - BondState|GattConnectionState|PhyOption|Mtu|BleGattConsts
  - "*.Companion"
  - not ClientBleGatt.Companion

classes:
  buffer: [DataByteArray]

methods:
  release: [ClientBleGatt.disconnect|close|abortReliableWrite]
  start:
    - ClientBleGatt.reconnect|request*|beginReliableWrite|executeReliableWrite|waitForBonding
    - write|splitWrite
  transfer: [ClientBleGatt.request*, write|splitWrite]
  query: [get*|is*, not static get*, not getNotifications|getChunk]
  payload: [read|getNotifications, DataByteArray.getValue|getByte|get*Value]

families:
  - {role: format, members: [IntFormat|FloatFormat|LongFormat.FORMAT_*]}
  - {role: outcome, members: [BleGattConnectionStatus.SUCCESS|* -> BleGattConnectionStatus, BleGattOperationStatus.GATT_SUCCESS|GATT_*]}
  - {role: state, members: [GattConnectionState.STATE_*, BondState.BOND*|NONE]}
  - role: option
    members:
      - BleWriteType.DEFAULT|NO_RESPONSE|SIGNED
      - BleGattProperty.PROPERTY_*
      - BleGattConnectionPriority.BALANCED|HIGH|LOW_POWER
      - BleScanMode.SCAN_MODE_*
      - BleScannerCallbackType.CALLBACK_TYPE_*

confused:
  - IntFormat.FORMAT_UINT16_LE|FORMAT_UINT16_BE
  - IntFormat.FORMAT_UINT24_LE|FORMAT_UINT24_BE
  - IntFormat.FORMAT_UINT32_LE|FORMAT_UINT32_BE
  - IntFormat.FORMAT_SINT16_LE|FORMAT_SINT16_BE
  - IntFormat.FORMAT_SINT24_LE|FORMAT_SINT24_BE
  - IntFormat.FORMAT_SINT32_LE|FORMAT_SINT32_BE
  - IntFormat.FORMAT_UINT8|FORMAT_SINT8
  - GattConnectionState.STATE_CONNECTED|STATE_CONNECTING
  - GattConnectionState.STATE_DISCONNECTED|STATE_DISCONNECTING
  - BondState.BONDED|BONDING|NONE
  - BleWriteType.DEFAULT|NO_RESPONSE|SIGNED
  - BleGattProperty.PROPERTY_NOTIFY|PROPERTY_INDICATE
  - BleGattProperty.PROPERTY_WRITE|PROPERTY_WRITE_NO_RESPONSE|PROPERTY_READ
  - BleScanMode.SCAN_MODE_LOW_LATENCY|SCAN_MODE_LOW_POWER|SCAN_MODE_BALANCED

quantities:
  - {unit: bytes, min: 23, max: 517, parameters: [ClientBleGatt.requestMtu]}
  - {unit: bytes, min: 0, readings: [DataByteArray.getSize]}
  - {unit: millis, min: 0, parameters: [BleScannerSettings.new#long]}
  - {unit: dbm, min: -127, max: 126, readings: [BleScanResultData.getRssi, BleScanResults.getHighestRssi, ClientBleGatt.readRssi]}
  - {unit: offset, min: 0, parameters: [DataByteArray.getIntValue|getLongValue|getFloatValue#2, DataByteArray.getByte]}
