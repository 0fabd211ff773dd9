hazmut-signatures 1
# Written from the reference of androidx.lifecycle:lifecycle-service.
# Packages: androidx.lifecycle
# Uses: android.app

class androidx.lifecycle.LifecycleService : android.app.Service, androidx.lifecycle.LifecycleOwner
  <init>()
