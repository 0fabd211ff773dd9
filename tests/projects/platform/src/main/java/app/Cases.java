package app;

import android.location.Location;

/** Every fix has an accuracy, so the mutant `true` changes nothing. */
final class Cases {
    static final Location FIX = new Location();
    static Runnable onVagueFix = () -> {};

    static boolean composedAnnotation() { return FIX.hasAccuracy(); } // case: composed annotation

    static boolean nested() { return FIX.hasAccuracy(); } // case: nested

    static boolean rootStore() { return FIX.hasAccuracy(); } // case: root store

    static boolean classParameter() { return FIX.hasAccuracy(); } // case: class parameter

    static boolean launcherParameter() { return FIX.hasAccuracy(); } // case: launcher parameter

    static boolean displayName() { return FIX.hasAccuracy(); } // case: display name

    static boolean wakes() { return FIX.hasAccuracy(); } // case: wakes

    static boolean wakesAlone() { return FIX.hasAccuracy(); } // case: wakes alone

    static boolean tagged() { return FIX.hasAccuracy(); } // case: tagged

    static void report() {
        if (!FIX.hasAccuracy()) { // case: listener
            onVagueFix.run();
        }
    }
}
