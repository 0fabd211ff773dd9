package app

import android.app.Application
import android.content.Context
import android.location.LocationManager
import dagger.Module
import dagger.Provides
import dagger.hilt.InstallIn
import dagger.hilt.android.HiltAndroidApp
import dagger.hilt.android.qualifiers.ApplicationContext
import dagger.hilt.components.SingletonComponent
import javax.inject.Inject

@HiltAndroidApp
class App : Application()

@Module
@InstallIn(SingletonComponent::class)
object Services {
    @Provides
    fun locations(@ApplicationContext context: Context): LocationManager =
        context.getSystemService(LocationManager::class.java)
}

class Locator @Inject constructor(private val locations: LocationManager) {
    fun hasGps() = locations.isProviderEnabled("gps") // case: injected
}
