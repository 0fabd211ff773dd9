format: 1
name: nordic-kotlin
summary: Nordic's Kotlin BLE Library, no.nordicsemi.kotlin.ble, and its functions that read values out of bytes.
signatures: [written/nordic-kotlin-2.sig, signatures/nordic-data.sig]
# Enums and helpers. A family needs no device class.
supporting:
  - BondState|CharacteristicProperty|Phy|WriteType|ConnectionPriority|*Format
  - TransformKt|ScanResultKt|CentralManager.Factory

methods:
  release: [disconnect|close|removeBond]
  start: [connect|createBond|refreshCache|request*|setPreferredPhy|setNotifying|write]
  transfer: [request*|setPreferredPhy|write]
  query: [get*|is*, not static get*, not getPeripheral*]
  payload:
    - read|subscribe|waitForValueChange
    - AdvertisingData.getRaw|getManufacturerData|getServiceData
    - "*OperationsKt.get*"

families:
  - {role: format, members: [IntFormat.*INT*, FloatFormat.IEEE_*]}
  - {role: state, members: BondState.BONDED|BONDING|NONE}
  - {role: option, members: WriteType|CharacteristicProperty|Phy|ConnectionPriority.*}

confused:
  - IntFormat.UINT8|INT8
  - IntFormat.UINT16|INT16
  - IntFormat.UINT24|INT24
  - IntFormat.UINT32|INT32
  - FloatFormat.IEEE_11073_32_BIT|IEEE_754_SINGLE_PRECISION|IEEE_11073_16_BIT
  - BondState.BONDED|BONDING|NONE
  - WriteType.WITH_RESPONSE|WITHOUT_RESPONSE|SIGNED
  - CharacteristicProperty.NOTIFY|INDICATE
  - CharacteristicProperty.WRITE|WRITE_WITHOUT_RESPONSE|READ

quantities:
  - {unit: count, min: 0, parameters: [CentralManager.ConnectionOptions.Direct.new#int]}
  - {unit: dbm, min: -127, max: 126, readings: [ScanResult.getRssi, readRssi]}
  - {unit: offset, min: 0, parameters: ["*OperationsKt.get*"]}
