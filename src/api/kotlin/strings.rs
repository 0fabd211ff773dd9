//! The names that Kotlin's metadata refers to by index.

use super::messages::{StringRecord, StringTable};

/// The classes of the package `kotlin` that metadata names by a fixed number.
const PREDEFINED: &str = "Any Nothing Unit Throwable Number Byte Double Float Int Long Short \
    Boolean Char CharSequence String Comparable Enum Array ByteArray DoubleArray FloatArray \
    IntArray LongArray ShortArray BooleanArray CharArray Cloneable Annotation \
    collections/Iterable collections/MutableIterable collections/Collection \
    collections/MutableCollection collections/List collections/MutableList collections/Set \
    collections/MutableSet collections/Map collections/MutableMap collections/Map.Entry \
    collections/MutableMap.MutableEntry collections/Iterator collections/MutableIterator \
    collections/ListIterator collections/MutableListIterator";

/// The operation that takes a class's name out of its descriptor.
const FROM_DESCRIPTOR: u32 = 2;

/// The strings of one class's metadata.
pub struct Strings(Vec<String>);

impl Strings {
    pub fn new(table: &StringTable, written: &[String]) -> Self {
        let mut records = table
            .records
            .iter()
            .flat_map(|record| std::iter::repeat_n(record, record.range() as usize));
        let decode = |text: &String| match records.next() {
            Some(record) => apply(record, text).unwrap_or_default(),
            None => text.clone(),
        };
        Self(written.iter().map(decode).collect())
    }

    /// Empty if there is no such string.
    pub fn get(&self, index: u32) -> &str {
        self.0.get(index as usize).map_or("", String::as_str)
    }
}

fn apply(record: &StringRecord, written: &str) -> Option<String> {
    let mut text = match (&record.text, record.predefined) {
        (Some(text), _) => text.clone(),
        (None, Some(index)) => format!("kotlin/{}", PREDEFINED.split(' ').nth(index as usize)?),
        (None, None) => written.to_owned(),
    };
    if let [start, end, ..] = record.substring[..] {
        text = text.get(start as usize..end as usize)?.to_owned();
    }
    if let [from, to, ..] = record.replacement[..] {
        text = text.replace(char::from_u32(from)?, &char::from_u32(to)?.to_string());
    }
    if record.operation() == FROM_DESCRIPTOR {
        text = text.strip_prefix('L')?.strip_suffix(';')?.to_owned();
    }
    Some(text)
}
