hazmut-signatures 2
# The client of Nordic's Kotlin BLE Library, written from the API of its release 2.0.0-alpha07.
# Members are listed under the class that apps use, which may inherit them.
# Packages: no.nordicsemi.kotlin.ble.client no.nordicsemi.kotlin.ble.client.android no.nordicsemi.kotlin.ble.core
# Extends: no.nordicsemi.kotlin.ble.core.util
# Uses: android.content java.io java.lang java.util kotlin kotlin.text kotlin.time kotlin.uuid kotlinx.coroutines kotlinx.coroutines.flow

kotlin class no.nordicsemi.kotlin.ble.core.BondState : java.lang.Enum<no.nordicsemi.kotlin.ble.core.BondState>
  static no.nordicsemi.kotlin.ble.core.BondState NONE
  static no.nordicsemi.kotlin.ble.core.BondState BONDING
  static no.nordicsemi.kotlin.ble.core.BondState BONDED

kotlin class no.nordicsemi.kotlin.ble.core.CharacteristicProperty : java.lang.Enum<no.nordicsemi.kotlin.ble.core.CharacteristicProperty>
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty BROADCAST
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty READ
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty WRITE_WITHOUT_RESPONSE
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty WRITE
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty NOTIFY
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty INDICATE
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty SIGNED_WRITE
  static no.nordicsemi.kotlin.ble.core.CharacteristicProperty EXTENDED_PROPERTIES

kotlin class no.nordicsemi.kotlin.ble.core.ConnectionState : java.lang.Object
  val boolean isConnected
  val boolean isDisconnected

kotlin class no.nordicsemi.kotlin.ble.core.Phy : java.lang.Enum<no.nordicsemi.kotlin.ble.core.Phy>
  static no.nordicsemi.kotlin.ble.core.Phy PHY_LE_1M
  static no.nordicsemi.kotlin.ble.core.Phy PHY_LE_2M
  static no.nordicsemi.kotlin.ble.core.Phy PHY_LE_CODED

kotlin class no.nordicsemi.kotlin.ble.core.WriteType : java.lang.Enum<no.nordicsemi.kotlin.ble.core.WriteType>
  static no.nordicsemi.kotlin.ble.core.WriteType WITH_RESPONSE
  static no.nordicsemi.kotlin.ble.core.WriteType WITHOUT_RESPONSE
  static no.nordicsemi.kotlin.ble.core.WriteType SIGNED

file no.nordicsemi.kotlin.ble.core.util.TransformKt
  java.util.List<byte[]> chunked(this byte[], int size)
  kotlinx.coroutines.flow.Flow<byte[]> merge(this kotlinx.coroutines.flow.Flow<byte[]>, kotlin.Function<byte[],byte[],?> operation)
  kotlinx.coroutines.flow.Flow<byte[]> split(this kotlinx.coroutines.flow.Flow<byte[]>, int size)

file no.nordicsemi.kotlin.ble.client.ScanResultKt
  <R> kotlinx.coroutines.flow.Flow<R> distinctByPeripheral(this kotlinx.coroutines.flow.Flow<R>)

kotlin class no.nordicsemi.kotlin.ble.client.Peripheral<ID, EX> : java.lang.Object
  suspend void disconnect()
  val ID identifier
  val boolean isConnected
  val boolean isDisconnected
  abstract int maximumWriteValueLength(no.nordicsemi.kotlin.ble.core.WriteType type)
  val java.lang.String? name
  suspend int readRssi()
  kotlinx.coroutines.flow.StateFlow<java.util.List<no.nordicsemi.kotlin.ble.client.RemoteService>> services(java.util.List<kotlin.uuid.Uuid> uuids = _)
  val kotlinx.coroutines.flow.StateFlow<no.nordicsemi.kotlin.ble.core.ConnectionState> state

kotlin interface no.nordicsemi.kotlin.ble.client.AnyRemoteService : java.lang.Object
  abstract val java.util.List<no.nordicsemi.kotlin.ble.client.RemoteCharacteristic> characteristics
  abstract val java.util.List<no.nordicsemi.kotlin.ble.client.AnyRemoteService> includedServices
  abstract val int instanceId
  abstract val no.nordicsemi.kotlin.ble.client.Peripheral<?,?>? owner
  abstract val kotlin.uuid.Uuid uuid

kotlin class no.nordicsemi.kotlin.ble.client.RemoteService : java.lang.Object, no.nordicsemi.kotlin.ble.client.AnyRemoteService

kotlin interface no.nordicsemi.kotlin.ble.client.RemoteCharacteristic : java.lang.Object
  abstract val java.util.List<no.nordicsemi.kotlin.ble.client.RemoteDescriptor> descriptors
  abstract val int instanceId
  abstract val boolean isNotifying
  abstract val no.nordicsemi.kotlin.ble.client.Peripheral<?,?>? owner
  abstract val java.util.Collection<no.nordicsemi.kotlin.ble.core.CharacteristicProperty> properties
  abstract suspend byte[] read()
  abstract val no.nordicsemi.kotlin.ble.client.AnyRemoteService service
  abstract suspend void setNotifying(boolean enabled)
  abstract suspend kotlinx.coroutines.flow.Flow<byte[]> subscribe()
  abstract val kotlin.uuid.Uuid uuid
  abstract suspend byte[] waitForValueChange()
  abstract suspend void write(byte[] data, no.nordicsemi.kotlin.ble.core.WriteType writeType = _)

kotlin interface no.nordicsemi.kotlin.ble.client.RemoteDescriptor : java.lang.Object
  abstract val no.nordicsemi.kotlin.ble.client.RemoteCharacteristic characteristic
  abstract suspend byte[] read()
  abstract val kotlin.uuid.Uuid uuid
  abstract suspend void write(byte[] data)

kotlin class no.nordicsemi.kotlin.ble.client.android.AdvertisingData : java.lang.Object
  val java.lang.String? completeLocalName
  val java.util.Map<int,byte[]> manufacturerData
  val java.lang.String? name
  val byte[] raw
  val java.util.Map<kotlin.uuid.Uuid,byte[]> serviceData
  val java.util.List<kotlin.uuid.Uuid> serviceSolicitationUuids
  val java.util.List<kotlin.uuid.Uuid> serviceUuids
  val java.lang.String? shortenedLocalName
  val java.lang.Integer? txPowerLevel

kotlin interface no.nordicsemi.kotlin.ble.client.android.CentralManager : java.lang.Object, java.io.Closeable
  static no.nordicsemi.kotlin.ble.client.android.CentralManager.Factory Factory
  abstract void close()
  abstract suspend void connect(no.nordicsemi.kotlin.ble.client.android.Peripheral peripheral, no.nordicsemi.kotlin.ble.client.android.CentralManager.ConnectionOptions options = _)
  abstract java.util.List<no.nordicsemi.kotlin.ble.client.android.Peripheral> getBondedPeripherals()
  no.nordicsemi.kotlin.ble.client.android.Peripheral? getPeripheralById(java.lang.String id)
  abstract java.util.List<no.nordicsemi.kotlin.ble.client.android.Peripheral> getPeripheralsById(java.util.List<java.lang.String> ids)
  abstract kotlinx.coroutines.flow.Flow<no.nordicsemi.kotlin.ble.client.android.ScanResult> scan(kotlin.time.Duration timeout = _, kotlin.ExtensionFunction<no.nordicsemi.kotlin.ble.client.android.ScanFilterScope,void> filter = _)

companion no.nordicsemi.kotlin.ble.client.android.CentralManager.Factory : java.lang.Object

kotlin class no.nordicsemi.kotlin.ble.client.android.CentralManager.ConnectionOptions : java.lang.Object

kotlin class no.nordicsemi.kotlin.ble.client.android.CentralManager.ConnectionOptions.AutoConnect : no.nordicsemi.kotlin.ble.client.android.CentralManager.ConnectionOptions
  <init>(boolean automaticallyRequestHighestValueLength = _)

kotlin class no.nordicsemi.kotlin.ble.client.android.CentralManager.ConnectionOptions.Direct : no.nordicsemi.kotlin.ble.client.android.CentralManager.ConnectionOptions
  <init>(kotlin.time.Duration timeout = _, int retry = _, kotlin.time.Duration retryDelay = _, java.util.List<no.nordicsemi.kotlin.ble.core.Phy> preferredPhy = _, boolean automaticallyRequestHighestValueLength = _)

file no.nordicsemi.kotlin.ble.client.android.CentralManagerFactoryKt
  no.nordicsemi.kotlin.ble.client.android.CentralManager native(this no.nordicsemi.kotlin.ble.client.android.CentralManager.Factory, android.content.Context context, kotlinx.coroutines.CoroutineScope scope)

kotlin class no.nordicsemi.kotlin.ble.client.android.ConnectionPriority : java.lang.Enum<no.nordicsemi.kotlin.ble.client.android.ConnectionPriority>
  static no.nordicsemi.kotlin.ble.client.android.ConnectionPriority BALANCED
  static no.nordicsemi.kotlin.ble.client.android.ConnectionPriority HIGH
  static no.nordicsemi.kotlin.ble.client.android.ConnectionPriority LOW_POWER

kotlin class no.nordicsemi.kotlin.ble.client.android.Peripheral : no.nordicsemi.kotlin.ble.client.Peripheral<java.lang.String,?>
  val java.lang.String address
  val kotlinx.coroutines.flow.StateFlow<no.nordicsemi.kotlin.ble.core.BondState> bondState
  suspend void createBond()
  val boolean hasBondInformation
  val java.lang.String? name
  suspend no.nordicsemi.kotlin.ble.core.PhyInUse readPhy()
  suspend void refreshCache()
  suspend void removeBond()
  suspend no.nordicsemi.kotlin.ble.core.ConnectionParameters requestConnectionPriority(no.nordicsemi.kotlin.ble.client.android.ConnectionPriority priority)
  suspend void requestHighestValueLength()
  suspend no.nordicsemi.kotlin.ble.core.PhyInUse setPreferredPhy(no.nordicsemi.kotlin.ble.core.Phy txPhy, no.nordicsemi.kotlin.ble.core.Phy rxPhy = _, no.nordicsemi.kotlin.ble.core.PhyOption phyOptions = _)

kotlin interface no.nordicsemi.kotlin.ble.client.android.ScanFilterScope : java.lang.Object
  abstract void Address(java.lang.String address)
  abstract void All(kotlin.ExtensionFunction<no.nordicsemi.kotlin.ble.client.android.ScanFilterScope,void> filter)
  abstract void Any(kotlin.ExtensionFunction<no.nordicsemi.kotlin.ble.client.android.ScanFilterScope,void> filter)
  abstract void ManufacturerData(int companyId)
  abstract void ManufacturerData(int companyId, byte[] data, byte[] mask = _)
  abstract void Name(java.lang.String name)
  abstract void Name(kotlin.text.Regex regex)
  abstract void ServiceData(kotlin.uuid.Uuid uuid, byte[] data, byte[] mask = _)
  abstract void ServiceUuid(kotlin.uuid.Uuid uuid, kotlin.uuid.Uuid mask = _)

kotlin class no.nordicsemi.kotlin.ble.client.android.ScanResult : java.lang.Object
  val no.nordicsemi.kotlin.ble.client.android.AdvertisingData advertisingData
  val boolean isConnectable
  val no.nordicsemi.kotlin.ble.client.android.Peripheral peripheral
  val int rssi
  val long timestamp
  val java.lang.Integer? txPowerLevel
