package com.example.beacons.tracking

import android.bluetooth.BluetoothAdapter
import android.bluetooth.BluetoothDevice
import android.bluetooth.BluetoothManager
import android.bluetooth.le.BluetoothLeScanner
import android.bluetooth.le.ScanCallback
import android.bluetooth.le.ScanFilter
import android.bluetooth.le.ScanResult
import android.bluetooth.le.ScanSettings
import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import io.mockk.every
import io.mockk.justRun
import io.mockk.mockk
import io.mockk.slot
import io.mockk.verify
import kotlinx.coroutines.test.runTest
import org.junit.Assert.assertEquals
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner

@RunWith(RobolectricTestRunner::class)
class TagScannerTest {
    private val filters = slot<List<ScanFilter>>()
    private val settings = slot<ScanSettings>()
    private val callback = slot<ScanCallback>()
    private val receiver = slot<BroadcastReceiver>()

    private val radio = mockk<BluetoothLeScanner>(relaxUnitFun = true) {
        justRun { startScan(capture(filters), capture(settings), capture(callback)) }
    }
    private val adapter = mockk<BluetoothAdapter> {
        every { isEnabled } returns true
        every { bluetoothLeScanner } returns radio
    }
    private val manager = mockk<BluetoothManager>().also { every { it.adapter } returns adapter }
    private val context = mockk<Context>(relaxUnitFun = true) {
        every { getSystemService(BluetoothManager::class.java) } returns manager
        every { registerReceiver(capture(receiver), any()) } returns null
    }
    private val scanner = TagScanner(context)

    @Test
    fun `listens for tool tags only`() = runTest {
        collecting(scanner.sightings())

        assertEquals(listOf(TagScanner.TAG_SERVICE), filters.captured.map { it.serviceUuid })
    }

    @Test
    fun `balances speed and battery`() = runTest {
        collecting(scanner.sightings())

        assertEquals(ScanSettings.SCAN_MODE_BALANCED, settings.captured.scanMode)
    }

    @Test
    fun `a strong signal means near`() = runTest {
        val sightings = collecting(scanner.sightings())

        for (rssi in listOf(-45, -70, -71, -95)) {
            callback.captured.onScanResult(ScanSettings.CALLBACK_TYPE_ALL_MATCHES, heard(rssi))
        }

        assertEquals(listOf(true, true, false, false).map { Sighting(DRILL, it) }, sightings.values)
    }

    @Test
    fun `stops scanning when nobody collects`() = runTest {
        collecting(scanner.sightings()).job.cancel()

        verify { radio.stopScan(callback.captured) }
    }

    @Test
    fun `a failed scan ends the flow with its code`() = runTest {
        val sightings = collecting(scanner.sightings())

        callback.captured.onScanFailed(ScanCallback.SCAN_FAILED_INTERNAL_ERROR)

        assertEquals("Scan failed with code 3", sightings.failure?.message)
    }

    @Test
    fun `can't scan with Bluetooth off`() = runTest {
        every { adapter.bluetoothLeScanner } returns null

        assertEquals("Bluetooth is off", collecting(scanner.sightings()).failure?.message)
    }

    @Test
    fun `radio states start with the present one`() = runTest {
        assertEquals(listOf(true), collecting(scanner.radioStates()).values)
    }

    @Test
    fun `each change of the radio is reported once`() = runTest {
        val states = collecting(scanner.radioStates())
        every { adapter.isEnabled } returns false

        repeat(2) { receiver.captured.onReceive(context, Intent(BluetoothAdapter.ACTION_STATE_CHANGED)) }

        assertEquals(listOf(true, false), states.values)
    }

    private fun heard(rssi: Int): ScanResult {
        val drill = mockk<BluetoothDevice> { every { address } returns DRILL }
        return ScanResult(
            drill, 0, BluetoothDevice.PHY_LE_1M, ScanResult.PHY_UNUSED, ScanResult.SID_NOT_PRESENT,
            ScanResult.TX_POWER_NOT_PRESENT, rssi, 0, null, 0,
        )
    }

    private companion object {
        const val DRILL = "D4:36:39:6A:0B:51"
    }
}
