package app;

import android.bluetooth.BluetoothAdapter;

public final class Radio {
    public static boolean isOn(BluetoothAdapter adapter) {
        return adapter.isEnabled(); // case: other module
    }
}
