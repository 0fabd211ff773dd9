format: 1
name: wifi
summary: Wi-Fi scanning and connections, Wi-Fi Direct, Aware and round-trip ranging.
signatures: [signatures/wifi.sig]

classes:
  callback: ["*Callback"]
  listener: ["*Listener"]
  configurable: ["*.Builder"]

methods:
  release:
    - close|release
    - WifiManager.disconnect|disableNetwork|cancelWps|remove*|unregister*
    - WifiP2pManager.cancelConnect|clear*|remove*|stop*
  start:
    - acquire
    - WifiManager.start*|register*|add*Listener|addNetworkSuggestions|enableNetwork|reconnect|reassociate|setWifiEnabled
    - WifiP2pManager.add*|connect|createGroup|discover*|request*|startListening
    - WifiAwareManager.attach
    - WifiAwareSession.publish|subscribe
    - WifiRttManager.startRanging
  query:
    - get*|is*|has*
    - WifiManager.calculateSignalLevel|compareSignalLevel
    - not get*|is* -> void
  configure: ["*.Builder.set*|add*|enable*"]
  required:
    - WifiNetworkSpecifier.Builder.setSsid*|setBssid*|setBand
    - WifiNetworkSuggestion.Builder.setSsid|setWifiSsid|setPasspointConfig
    - WifiP2pConfig.Builder.setNetworkName|setPassphrase|setDeviceAddress
    - PublishConfig.Builder|SubscribeConfig.Builder.setServiceName
    - WifiAwareDataPathSecurityConfig.Builder.set*
    - WifiAwareNetworkSpecifier.Builder.setPmk|setPskPassphrase|setDataPathSecurityConfig
    - RangingRequest.Builder.add*
    - ResponderConfig.Builder.setMacAddress
  finish: ["*.Builder.build"]

fields:
  query:
    - ScanResult.SSID|BSSID|capabilities|level|frequency
    - WifiP2pDevice.deviceAddress|deviceName

families:
  - role: action
    members: [ACTION_*|*_ACTION -> String]
  - {role: outcome, members: WifiManager.STATUS_NETWORK_SUGGESTIONS_SUCCESS|STATUS_NETWORK_SUGGESTIONS_*}
  - {role: outcome, members: RangingResult.STATUS_SUCCESS|STATUS_*}
  - {role: state, members: [WifiManager.WIFI_STATE_ENABLED|WIFI_STATE_* -> int, WifiP2pManager.WIFI_P2P_STATE_ENABLED|WIFI_P2P_STATE_DISABLED]}
  - {role: state, members: WifiP2pDevice.CONNECTED|AVAILABLE|FAILED|INVITED|UNAVAILABLE}
  - {role: option, members: WifiManager.WIFI_MODE_*}

confused:
  - WifiManager.WIFI_STATE_CHANGED_ACTION|NETWORK_STATE_CHANGED_ACTION
  - WifiManager.SUPPLICANT_CONNECTION_CHANGE_ACTION|SUPPLICANT_STATE_CHANGED_ACTION
  - WifiManager.SCAN_RESULTS_AVAILABLE_ACTION|RSSI_CHANGED_ACTION
  - WifiP2pManager.WIFI_P2P_STATE_CHANGED_ACTION|WIFI_P2P_CONNECTION_CHANGED_ACTION
  - WifiP2pManager.WIFI_P2P_PEERS_CHANGED_ACTION|WIFI_P2P_THIS_DEVICE_CHANGED_ACTION
  - WifiManager.WIFI_STATE_ENABLED|WIFI_STATE_ENABLING
  - WifiManager.WIFI_STATE_DISABLED|WIFI_STATE_DISABLING
  - ScanResult.SSID|BSSID
  - ScanResult.level|frequency
  - WifiP2pDevice.deviceAddress|deviceName
  - WifiInfo.getSSID|getBSSID
  - WifiInfo.getBSSID|getMacAddress
  - WifiInfo.getRssi|getLinkSpeed|getFrequency
  - WifiInfo.getNetworkId|getIpAddress
  - WifiInfo.getRxLinkSpeedMbps|getTxLinkSpeedMbps
  - WifiP2pGroup.getNetworkName|getInterface|getPassphrase
  - RangingResult.getDistanceMm|getDistanceStdDevMm

quantities:
  - {unit: dbm, min: -127, max: 0, readings: [WifiInfo|RangingResult.getRssi], fields: [ScanResult.level]}
  - unit: count
    min: 2
    parameters:
      - WifiManager.calculateSignalLevel(int,int)#2
  - {unit: seconds, min: 0, parameters: [PublishConfig.Builder|SubscribeConfig.Builder.setTtlSec]}
