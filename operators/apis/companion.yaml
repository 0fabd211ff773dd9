format: 1
name: companion
summary: CompanionDeviceManager, with its filters and its service.
signatures: [signatures/companion.sig]
supporting: ["*Exception"]

classes:
  callback: [CompanionDeviceManager.Callback]
  configurable: ["*.Builder"]

methods:
  release: [CompanionDeviceManager.disassociate|stop*|detach*|disable*|removeBond]
  start: [CompanionDeviceManager.associate|start*|attach*|enable*|requestNotificationAccess]
  query: [get*|is*|has*]
  configure: ["*.Builder.set*|add*"]
  required: [ObservingDevicePresenceRequest.Builder|DeviceId.Builder.set*]
  finish: ["*.Builder.build"]

families:
  - {role: access, members: android.Manifest.permission.REQUEST_COMPANION_RUN_IN_BACKGROUND|REQUEST_COMPANION_USE_DATA_IN_BACKGROUND}
  - {role: outcome, members: CompanionDeviceManager.RESULT_OK|RESULT_*}
  - {role: state, members: DevicePresenceEvent.EVENT_*}

confused:
  - CompanionDeviceManager.RESULT_OK|RESULT_CANCELED
  - DevicePresenceEvent.EVENT_BLE_APPEARED|EVENT_BLE_DISAPPEARED
  - DevicePresenceEvent.EVENT_BT_CONNECTED|EVENT_BT_DISCONNECTED
