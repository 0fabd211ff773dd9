format: 1
name: ranging
summary: The platform's ranging over UWB, Bluetooth channel sounding and Wi-Fi.
signatures: [signatures/ranging.sig]

classes:
  callback: ["*Callback"]
  configurable: ["*.Builder"]

methods:
  release: [RangingSession.close|stop|remove*, RangingManager.unregister*]
  start: [RangingSession.start|add*|reconfigure*, RangingManager.register*]
  query: [get*|is*|has*]
  configure: ["*.Builder.set*|add*"]
  required:
    - RawRangingDevice.Builder|RawResponderRangingConfig.Builder.set*
    - RawInitiatorRangingConfig.Builder|OobInitiatorRangingConfig.Builder.add*
  finish: ["*.Builder.build"]

families:
  - {role: option, members: [RawRangingDevice.UPDATE_RATE_*, RangingPreference.DEVICE_ROLE_INITIATOR|DEVICE_ROLE_RESPONDER]}

confused:
  - RangingData.getAzimuth|getElevation|getDistance

quantities:
  - {unit: dbm, min: -127, max: 126, readings: [RangingData.getRssi]}
