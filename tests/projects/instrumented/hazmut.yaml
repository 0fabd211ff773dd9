hang_seconds: 2
