hang_seconds: 2
set: paper
