package shared

class WordsTest {
    @org.junit.Test
    fun rough() = org.junit.Assert.assertEquals("rough", word(false))
}
