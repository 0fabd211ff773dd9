package app;

import android.bluetooth.BluetoothAdapter;

final class Screen {
    static boolean wasEverOn;

    static void note(BluetoothAdapter adapter) {
        wasEverOn |= adapter.isEnabled(); // case: stale static
    }

    static boolean isBusy(BluetoothAdapter adapter) {
        return adapter.isDiscovering(); // case: sandbox
    }
}
