format: 1
name: connectivity
summary: The callbacks through which ConnectivityManager reports and joins networks.
signatures: [signatures/connectivity.sig]

classes:
  callback: [ConnectivityManager.NetworkCallback]

methods:
  release: [ConnectivityManager.unregisterNetworkCallback]
  start: [ConnectivityManager.register*|requestNetwork]

quantities:
  - {unit: millis, min: 1, parameters: [ConnectivityManager.requestNetwork#int]}
