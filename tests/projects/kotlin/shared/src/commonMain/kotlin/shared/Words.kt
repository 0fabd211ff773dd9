package shared

fun word(isExact: Boolean) = if (isExact) "exact" else "rough"
