format: 1
name: uwb
summary: androidx's library for ultra-wideband ranging.
signatures: [signatures/uwb.sig]
supporting: ["*Exception", "*.Companion"]

classes:
  callback: [UwbAvailabilityCallback]

methods:
  release: [UwbManager.clearUwbAvailabilityCallback, UwbControllerSessionScope.removeControlee]
  start: [UwbManager.setUwbAvailabilityCallback, addControlee|reconfigure*]
  query: [get*|is*]

families:
  - {role: option, members: RangingParameters.CONFIG_*}
  - {role: option, members: RangingParameters.RANGING_UPDATE_RATE_*}

confused:
  - RangingParameters.CONFIG_UNICAST_DS_TWR|CONFIG_MULTICAST_DS_TWR
  - RangingPosition.getAzimuth|getElevation|getDistance
