package app;

import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

public class Strict implements TestExecutionListener {
    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.getDisplayName().equals("reports")) {
            Cases.onVagueFix = () -> { throw new AssertionError("vague"); };
        }
    }
}
