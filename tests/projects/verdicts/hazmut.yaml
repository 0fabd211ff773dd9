hang_seconds: 4
