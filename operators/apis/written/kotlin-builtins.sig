hazmut-signatures 2
# What Kotlin's compiler provides itself, so that no jar has it. A sequence counts as iterable.
# Packages: kotlin
# Extends: kotlin.collections kotlin.reflect kotlin.sequences
# Uses: java.lang java.lang.annotation java.util

file kotlin.BuiltIns
  typealias Annotation = java.lang.annotation.Annotation
  typealias Any = java.lang.Object
  typealias CharSequence = java.lang.CharSequence
  typealias Cloneable = java.lang.Cloneable
  typealias Comparable<T> = java.lang.Comparable<T>
  typealias Enum<E> = java.lang.Enum<E>
  typealias Nothing = null
  typealias Number = java.lang.Number
  typealias String = java.lang.String
  typealias Throwable = java.lang.Throwable
  <T> T[] arrayOf(T... elements)
  <T> T[] arrayOfNulls(int size)
  byte[] byteArrayOf(byte... elements)
  float[] floatArrayOf(float... elements)
  int[] intArrayOf(int... elements)
  <T> T get(this T[], int index)
  <T> byte toByte(this T)
  <T> double toDouble(this T)
  <T> float toFloat(this T)
  <T> int toInt(this T)
  <T> long toLong(this T)
  <T> short toShort(this T)
  <T> java.lang.String toString(this T)

file kotlin.collections.BuiltIns
  typealias ArrayDeque<T> = java.util.List<T>
  typealias Collection<T> = java.util.Collection<T>
  typealias Iterable<T> = java.lang.Iterable<T>
  typealias Iterator<T> = java.util.Iterator<T>
  typealias List<T> = java.util.List<T>
  typealias ListIterator<T> = java.util.ListIterator<T>
  typealias Map<K, V> = java.util.Map<K,V>
  typealias Map.Entry<K, V> = java.util.Map.Entry<K,V>
  typealias MutableCollection<T> = java.util.Collection<T>
  typealias MutableIterable<T> = java.lang.Iterable<T>
  typealias MutableIterator<T> = java.util.Iterator<T>
  typealias MutableList<T> = java.util.List<T>
  typealias MutableListIterator<T> = java.util.ListIterator<T>
  typealias MutableMap<K, V> = java.util.Map<K,V>
  typealias MutableMap.MutableEntry<K, V> = java.util.Map.Entry<K,V>
  typealias MutableSet<T> = java.util.Set<T>
  typealias Set<T> = java.util.Set<T>
  val <K, V> java.util.Set<java.util.Map.Entry<K,V>> entries(this java.util.Map<K,V>)
  val <K, V> java.util.Set<K> keys(this java.util.Map<K,V>)
  val <K, V> java.util.Collection<V> values(this java.util.Map<K,V>)
  val int size(this java.util.Collection<?>)
  val int size(this java.util.Map<?,?>)
  <T> T removeAt(this java.util.List<T>, int index)

file kotlin.reflect.BuiltIns
  typealias KClass<T> = java.lang.Class<T>

file kotlin.sequences.BuiltIns
  typealias Sequence<T> = java.lang.Iterable<T>
