plugins {
    alias(libs.plugins.android.library)
}

android {
    namespace = "com.example.beacons.tracking"
    compileSdk = 34

    defaultConfig {
        minSdk = 31
    }

    flavorDimensions += "site"
    productFlavors {
        create("indoor")
        create("outdoor")
    }
}

kotlin {
    compilerOptions {
        allWarningsAsErrors = true
    }
}

dependencies {
    api(libs.coroutines.core)

    testImplementation(libs.coroutines.test)
    testImplementation(libs.junit)
    testImplementation(libs.mockk)
    testImplementation(libs.robolectric)
}
