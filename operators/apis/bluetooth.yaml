format: 1
name: bluetooth
summary: Classic Bluetooth and Bluetooth LE, with GATT client and server, advertising and profiles.
signatures: [signatures/bluetooth.sig]
supporting: ["*Exception"]

classes:
  callback: ["*Callback"]
  listener: ["*Listener"]
  configurable: ["*.Builder"]

methods:
  release:
    - close
    - BluetoothAdapter.cancelDiscovery|stopLeScan|closeProfileProxy|disable
    - BluetoothGatt.disconnect|abortReliableWrite
    - BluetoothGattServer.cancelConnection|clearServices|removeService
    - BluetoothHeadset.stopVoiceRecognition
    - BluetoothHealth.disconnectChannel|unregisterAppConfiguration
    - BluetoothHidDevice.disconnect|unregisterApp
    - BluetoothLeAdvertiser|BluetoothLeScanner.stop*
  start:
    - BluetoothAdapter.startDiscovery|startLeScan|getProfileProxy|enable
    - BluetoothDevice.createBond|fetchUuidsWithSdp
    - BluetoothGatt.connect|discoverServices|setCharacteristicNotification|beginReliableWrite|executeReliableWrite
    - BluetoothGatt.readCharacteristic|readDescriptor|write*|requestMtu
    - BluetoothGattServer.connect|addService|sendResponse|notifyCharacteristicChanged
    - BluetoothHeadset.startVoiceRecognition
    - BluetoothHealth.connectChannelToSource|registerSinkAppConfiguration
    - BluetoothHidDevice.connect|registerApp
    - BluetoothLeAdvertiser|BluetoothLeScanner.start*
    - BluetoothLeScanner.flushPendingScanResults
    - BluetoothServerSocket.accept
    - BluetoothSocket.connect
  transfer:
    - BluetoothGatt.read*|write*|request*|setCharacteristicNotification
    - BluetoothGattServer.sendResponse|notifyCharacteristicChanged
  query:
    - get*|is*|has*
    - BluetoothAdapter.checkBluetoothAddress
    - BluetoothClass.doesClassMatch
    - ScanFilter.matches
    - not BluetoothAdapter.getDefaultAdapter|getProfileProxy|getRemote*|getBluetoothLe*
    - not BluetoothManager.getAdapter
    - not BluetoothSocket.get*Stream
  payload:
    - BluetoothGattCharacteristic.get*Value
    - BluetoothGattDescriptor.getValue
    - BluetoothSocket.getInputStream
    - ScanRecord.getBytes|getManufacturerSpecificData|getServiceData
  configure: ["*.Builder.set*|add*"]
  finish: ["*.Builder.build"]

families:
  - role: action
    members: [ACTION_* -> String]
  - {role: access, members: android.Manifest.permission.BLUETOOTH_SCAN|BLUETOOTH_CONNECT|BLUETOOTH_ADVERTISE}
  - {role: outcome, members: BluetoothGatt.GATT_SUCCESS|GATT_FAILURE|GATT_*}
  - {role: outcome, members: BluetoothStatusCodes.SUCCESS|ERROR_UNKNOWN|ERROR_*}
  - {role: outcome, members: AdvertisingSetCallback.ADVERTISE_SUCCESS|ADVERTISE_FAILED_*}
  - {role: state, members: BluetoothProfile|BluetoothAdapter.STATE_*CONNECT*}
  - {role: state, members: BluetoothAdapter.STATE_ON|STATE_OFF|STATE_TURNING_*}
  - {role: state, members: BluetoothAdapter.SCAN_MODE_*}
  - {role: state, members: [BluetoothDevice.BOND_*, BluetoothA2dp.STATE_PLAYING|STATE_NOT_PLAYING, BluetoothHeadset.STATE_AUDIO_*]}
  - {role: option, members: [BluetoothDevice.TRANSPORT_*, BluetoothGatt.CONNECTION_PRIORITY_*]}
  - {role: option, members: BluetoothDevice.PHY_LE_1M|PHY_LE_2M|PHY_LE_CODED}
  - {role: option, members: BluetoothDevice.PHY_LE_*_MASK}
  - {role: option, members: [BluetoothGattCharacteristic.PROPERTY_*, BluetoothGattDescriptor.*_VALUE]}
  - {role: option, members: BluetoothGattCharacteristic.WRITE_TYPE_*}
  - {role: option, members: [ScanSettings.SCAN_MODE_*, AdvertiseSettings.ADVERTISE_MODE_*]}
  - {role: option, members: [ScanSettings.CALLBACK_TYPE_*, AdvertiseSettings.ADVERTISE_TX_POWER_*]}
  - {role: option, members: ScanSettings.MATCH_MODE_*}
  - {role: option, members: ScanSettings.MATCH_NUM_*}
  - {role: format, members: BluetoothGattCharacteristic.FORMAT_*INT*}
  - {role: format, members: BluetoothGattCharacteristic.FORMAT_*FLOAT}

confused:
  - BluetoothAdapter.ACTION_DISCOVERY_STARTED|ACTION_DISCOVERY_FINISHED
  - BluetoothAdapter.ACTION_REQUEST_ENABLE|ACTION_REQUEST_DISCOVERABLE
  - BluetoothAdapter.ACTION_STATE_CHANGED|ACTION_CONNECTION_STATE_CHANGED|ACTION_SCAN_MODE_CHANGED
  - BluetoothDevice.ACTION_ACL_CONNECTED|ACTION_ACL_DISCONNECTED
  - BluetoothDevice.ACTION_ACL_DISCONNECTED|ACTION_ACL_DISCONNECT_REQUESTED
  - BluetoothDevice.ACTION_BOND_STATE_CHANGED|ACTION_PAIRING_REQUEST
  - BluetoothDevice.ACTION_NAME_CHANGED|ACTION_ALIAS_CHANGED
  - BluetoothDevice.ACTION_FOUND|ACTION_NAME_CHANGED|ACTION_UUID
  - BluetoothA2dp.ACTION_CONNECTION_STATE_CHANGED|ACTION_PLAYING_STATE_CHANGED
  - BluetoothHeadset.ACTION_CONNECTION_STATE_CHANGED|ACTION_AUDIO_STATE_CHANGED
  - android.Manifest.permission.BLUETOOTH_SCAN|BLUETOOTH_CONNECT|BLUETOOTH_ADVERTISE
  - BluetoothGatt.GATT_SUCCESS|GATT_FAILURE
  - BluetoothGatt.GATT_INSUFFICIENT_AUTHENTICATION|GATT_INSUFFICIENT_ENCRYPTION
  - BluetoothProfile|BluetoothAdapter.STATE_CONNECTED|STATE_CONNECTING
  - BluetoothProfile|BluetoothAdapter.STATE_DISCONNECTED|STATE_DISCONNECTING
  - BluetoothAdapter.STATE_ON|STATE_TURNING_ON
  - BluetoothAdapter.STATE_OFF|STATE_TURNING_OFF
  - BluetoothDevice.BOND_BONDED|BOND_BONDING|BOND_NONE
  - BluetoothDevice.TRANSPORT_LE|TRANSPORT_AUTO|TRANSPORT_BREDR
  - BluetoothGatt.CONNECTION_PRIORITY_HIGH|CONNECTION_PRIORITY_BALANCED|CONNECTION_PRIORITY_LOW_POWER
  - BluetoothGattCharacteristic.PROPERTY_NOTIFY|PROPERTY_INDICATE
  - BluetoothGattCharacteristic.PROPERTY_WRITE|PROPERTY_WRITE_NO_RESPONSE|PROPERTY_READ|PROPERTY_SIGNED_WRITE
  - BluetoothGattCharacteristic.WRITE_TYPE_DEFAULT|WRITE_TYPE_NO_RESPONSE|WRITE_TYPE_SIGNED
  - BluetoothGattCharacteristic.FORMAT_UINT8|FORMAT_SINT8
  - BluetoothGattCharacteristic.FORMAT_UINT16|FORMAT_SINT16
  - BluetoothGattCharacteristic.FORMAT_UINT32|FORMAT_SINT32
  - BluetoothGattDescriptor.ENABLE_NOTIFICATION_VALUE|ENABLE_INDICATION_VALUE|DISABLE_NOTIFICATION_VALUE
  - ScanSettings.SCAN_MODE_LOW_LATENCY|SCAN_MODE_LOW_POWER|SCAN_MODE_BALANCED
  - ScanSettings.CALLBACK_TYPE_ALL_MATCHES|CALLBACK_TYPE_FIRST_MATCH|CALLBACK_TYPE_MATCH_LOST
  - BluetoothAdapter|BluetoothDevice.getAddress|getName
  - BluetoothAdapter.getState|getScanMode
  - BluetoothDevice.getName|getAlias
  - BluetoothDevice.getBondState|getType
  - BluetoothClass.getDeviceClass|getMajorDeviceClass
  - BluetoothGattCharacteristic.getProperties|getPermissions|getWriteType
  - BluetoothGattService.getType|getInstanceId
  - BluetoothSocket.getMaxReceivePacketSize|getMaxTransmitPacketSize
  - AdvertiseSettings.getMode|getTxPowerLevel
  - ScanFilter.getDeviceAddress|getDeviceName
  - ScanFilter.getServiceUuid|getServiceDataUuid|getServiceUuidMask
  - ScanFilter.getManufacturerData|getServiceData|getManufacturerDataMask|getServiceDataMask
  - ScanRecord.getTxPowerLevel|getAdvertiseFlags
  - ScanRecord.getServiceUuids|getServiceSolicitationUuids
  - ScanResult.getRssi|getTxPower
  - ScanResult.getPrimaryPhy|getSecondaryPhy
  - ScanSettings.getScanMode|getCallbackType

quantities:
  # The reference caps discoverability at 300 s, but the paper mutates 300 to a longer time.
  - {unit: seconds, min: 1, max: 3600, extras: [BluetoothAdapter.EXTRA_DISCOVERABLE_DURATION]}
  - {unit: millis, min: 0, parameters: [BluetoothServerSocket.accept#int, ScanSettings.Builder.setReportDelay]}
  - {unit: millis, min: 0, max: 180000, parameters: [AdvertiseSettings.Builder.setTimeout]}
  - unit: offset
    min: 0
    parameters: [BluetoothGattCharacteristic.getIntValue|getFloatValue#2, BluetoothGattCharacteristic.getStringValue]
  - {unit: bytes, min: 23, max: 517, parameters: [BluetoothGatt.requestMtu]}
  - {unit: dbm, min: -127, max: 1, parameters: [AdvertisingSetParameters.Builder.setTxPowerLevel]}
  - {unit: dbm, min: -127, max: 126, readings: [ScanResult.getRssi|getTxPower, ScanRecord.getTxPowerLevel]}
  # Advertising intervals and durations count slots of 0.625, 1.25 and 10 ms.
  - {unit: count, min: 160, max: 16777215, parameters: [AdvertisingSetParameters.Builder.setInterval]}
  - {unit: count, min: 80, max: 65519, parameters: [PeriodicAdvertisingParameters.Builder.setInterval]}
  - {unit: count, min: 0, max: 65535, parameters: [AdvertisingSet.enableAdvertising#2]}
  - {unit: count, min: 0, max: 255, parameters: [AdvertisingSet.enableAdvertising#3]}
