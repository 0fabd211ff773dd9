package shared

fun describe(fix: android.location.Location) = word(fix.hasAccuracy()) // case: multiplatform
