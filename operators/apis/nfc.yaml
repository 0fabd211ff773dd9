format: 1
name: nfc
summary: NFC tags, NDEF messages, reader mode and card emulation.
signatures: [signatures/nfc.sig]
supporting: ["*Exception", OffHostApduService]

classes:
  callback: ["*Callback"]
  listener: ["*Listener"]

methods:
  release:
    - close
    - NfcAdapter|NfcFCardEmulation.disable*
    - CardEmulation.unset*|removeAidsForService
    - NfcFCardEmulation.unregisterSystemCodeForService
  start:
    - connect
    - NfcAdapter|NfcFCardEmulation.enable*
    - CardEmulation|NfcFCardEmulation.register*
    - CardEmulation.setPreferredService
  query:
    - get*|is*
    - Ndef.canMakeReadOnly
    - not get|getInstance|getDefaultAdapter
  payload:
    - transceive
    - NdefRecord.getPayload
    - MifareClassic.readBlock
    - MifareUltralight.readPages

families:
  - role: action
    members: [NfcAdapter.ACTION_*]
  - {role: state, members: NfcAdapter.STATE_ON|STATE_OFF|STATE_TURNING_*}
  - {role: option, members: [NfcAdapter.FLAG_READER_NFC_*, NdefRecord.TNF_*]}

confused:
  - NfcAdapter.ACTION_NDEF_DISCOVERED|ACTION_TECH_DISCOVERED|ACTION_TAG_DISCOVERED
  - NfcAdapter.STATE_ON|STATE_TURNING_ON
  - NfcAdapter.STATE_OFF|STATE_TURNING_OFF
  - NfcAdapter.FLAG_READER_NFC_A|FLAG_READER_NFC_B
  - NdefRecord.getPayload|getType|getId
  - Ndef.getNdefMessage|getCachedNdefMessage
  - IsoDep.getHistoricalBytes|getHiLayerResponse
  - IsoDep|NfcA|NfcF.getMaxTransceiveLength|getTimeout
  - MifareClassic.getBlockCount|getSectorCount|getSize
  - NfcB.getApplicationData|getProtocolInfo
  - NfcF.getManufacturer|getSystemCode

quantities:
  - unit: millis
    min: 1
    parameters: [setTimeout, NfcAdapter.ignore#int]
    extras: [NfcAdapter.EXTRA_READER_PRESENCE_CHECK_DELAY]
  - {unit: bytes, min: 0, readings: [Ndef.getMaxSize, NdefMessage.getByteArrayLength, getMaxTransceiveLength]}
