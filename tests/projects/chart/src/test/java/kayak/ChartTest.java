package kayak;

import android.location.Location;
import org.junit.Assert;
import org.junit.Test;

public class ChartTest {
    @Test
    public void checked() {
        Assert.assertEquals(1, Chart.checked(new Location()), 0);
    }

    @Test
    public void unchecked() {
        Chart.unchecked(new Location());
    }
}
