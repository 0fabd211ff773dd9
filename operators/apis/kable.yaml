format: 1
name: kable
summary: Kable, the Bluetooth LE library for Kotlin Multiplatform.
signatures: [signatures/kable.sig]
# Only these are the device API. The rest are names, states, enums and exceptions.
supporting:
  - "*"
  - not Advertisement|PlatformAdvertisement|ManufacturerData|Scanner|Bluetooth|Discovered*
  - not Peripheral|AndroidPeripheral|ServicesDiscoveredPeripheral|*Builder|Filter.*
  - not PeripheralKt|Peripheral_deprecatedKt|ProfileKt

methods:
  release: [Peripheral.disconnect]
  start:
    - Peripheral.connect
    - write|requestMtu|requestConnectionPriority
    - PeripheralBuilder.autoConnectIf|onServicesDiscovered|observationExceptionHandler
    - ScannerBuilder.filters
  transfer: [write|request*]
  query:
    - Advertisement|PlatformAdvertisement|ManufacturerData|Peripheral|AndroidPeripheral|ProfileKt.get*
    - Bluetooth.isSupported
  # These only pair up UUIDs.
  identity: [ProfileKt.characteristicOf|descriptorOf]
  payload:
    - read|observe
    - Advertisement.manufacturerData|serviceData
    - PlatformAdvertisement.getBytes
    - ManufacturerData.getData

families:
  - {role: option, members: [WriteType.With*, Transport.Auto|BrEdr|Le, Phy.Le*, AndroidPeripheral.Priority.Balanced|High|Low]}
  - {role: state, members: PlatformAdvertisement.BondState.Bond*|None}

confused:
  - Transport.Le|Auto|BrEdr
  - Advertisement.getName|getPeripheralName

quantities:
  - {unit: bytes, min: 23, max: 517, parameters: [requestMtu]}
  - {unit: dbm, min: -127, max: 126, readings: [Advertisement.getRssi, Peripheral.rssi]}
