format: 1
name: nordic-ble
summary: Nordic's Android BLE Library, with its parsers of standard profiles.
signatures: [signatures/nordic-ble.sig]
supporting: ["*Exception", GattError, CRC16]

classes:
  # ValueChangedCallback is a request that callbacks are given to.
  callback: ["*Callback|*Callbacks", not ValueChangedCallback]
  buffer: [Data]
  listener: ["*Observer"]

methods:
  release: [close, BleManager.cancelQueue|remove*Callback, BleServerManager.cancelConnection, cancel|cancelPendingConnection]
  # A request does nothing until it is enqueued or awaited.
  start: [enqueue|await, BleManager.set*Observer|useServer, BleServerManager.open|setServerObserver, ValueChangedCallback.with]
  transfer: [enqueue|await]
  query: [get*|is*, not getContext|getMinLogPriority|getGattCallback|get*Observer]
  payload: [Data.getValue|getByte|get*Value]

families:
  # FORMAT_UINT16 and its like have the value of their _LE twin.
  - {role: format, members: Data.FORMAT_*INT*}
  - {role: format, members: Data.FORMAT_*FLOAT}
  - {role: outcome, members: ConnectionObserver.REASON_SUCCESS|REASON_*}
  - {role: option, members: [ConnectionPriorityRequest.CONNECTION_PRIORITY_*, PhyRequest.PHY_LE_*]}

confused:
  - Data.FORMAT_UINT16_LE|FORMAT_UINT16_BE
  - Data.FORMAT_UINT24_LE|FORMAT_UINT24_BE
  - Data.FORMAT_UINT32_LE|FORMAT_UINT32_BE
  - Data.FORMAT_SINT16_LE|FORMAT_SINT16_BE
  - Data.FORMAT_SINT24_LE|FORMAT_SINT24_BE
  - Data.FORMAT_SINT32_LE|FORMAT_SINT32_BE
  - Data.FORMAT_UINT8|FORMAT_SINT8
  - Data.FORMAT_UINT16|FORMAT_SINT16
  - Data.FORMAT_UINT24|FORMAT_SINT24
  - Data.FORMAT_UINT32|FORMAT_SINT32
  - ConnectionObserver.REASON_LINK_LOSS|REASON_TERMINATE_PEER_USER|REASON_TIMEOUT
  - BleManager.getMtu|getConnectionState

quantities:
  - {unit: millis, min: 0, parameters: [timeout, BleManager.sleep, ConnectRequest.retry#2]}
  - {unit: count, min: 0, parameters: [ConnectRequest.retry]}
  - {unit: bytes, min: 23, max: 517, parameters: [BleManager.requestMtu]}
  - {unit: bytes, min: 0, readings: [Data.size]}
  - {unit: offset, min: 0, parameters: [Data.getIntValue|getLongValue|getFloatValue#2, Data.getByte|getStringValue]}
