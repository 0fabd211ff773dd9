package app;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.bluetooth.BluetoothAdapter;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.Config;

@RunWith(RobolectricTestRunner.class)
@Config(sdk = 34, manifest = Config.NONE)
@SuppressWarnings("deprecation")
public class ScreenTest {
    @Test
    public void isIdleAtFirst() {
        assertFalse(Screen.isBusy(BluetoothAdapter.getDefaultAdapter()));
    }

    @Test
    public void remembers() {
        shadowOf(BluetoothAdapter.getDefaultAdapter()).setEnabled(true);
        Screen.note(BluetoothAdapter.getDefaultAdapter());
        assertTrue(Screen.wasEverOn);
    }

    @Test
    public void seesTheRadioComeOn() {
        BluetoothAdapter adapter = BluetoothAdapter.getDefaultAdapter();
        shadowOf(adapter).setEnabled(true);
        assertTrue(Radio.isOn(adapter));
    }
}
