hang_seconds: 4
set: paper
