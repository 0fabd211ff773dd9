plugins {
    alias(libs.plugins.android.application)
}

android {
    namespace = "com.example.beacons"
    compileSdk = 34

    defaultConfig {
        minSdk = 31
        targetSdk = 34
        testInstrumentationRunner = "androidx.test.runner.AndroidJUnitRunner"
    }

    flavorDimensions += "site"
    productFlavors {
        create("indoor")
        create("outdoor") { isDefault = true }
    }

    testOptions.unitTests {
        isIncludeAndroidResources = true
        // AltBeacon writes to the log, also in tests that have no Robolectric.
        isReturnDefaultValues = true
    }
}

dependencies {
    implementation(project(":tracking"))
    implementation(libs.altbeacon)

    testImplementation(libs.junit)
    testImplementation(libs.mockk)
    testImplementation(libs.robolectric)

    androidTestImplementation(libs.test.runner)
}
