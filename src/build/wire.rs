//! Records as lines of tab-separated fields. The other side is runtime/hazmut/agent/Wire.java.

use crate::emit::{Hits, Numbering};

/// Opens each record, which tells it from whatever else reaches the same stream.
const MARK: &str = "hazmut:";

pub fn encode<'a>(fields: impl IntoIterator<Item = &'a str>) -> String {
    let mut line = MARK.to_owned();
    for field in fields {
        let field = field.replace('\\', "\\\\").replace('\t', "\\t");
        line.push('\t');
        line.push_str(&field.replace('\n', "\\n").replace('\r', "\\r"));
    }
    line + "\n"
}

/// `None` for a line that is no record.
pub fn decode(line: &str) -> Option<Vec<String>> {
    let line = line.trim_end_matches('\n').strip_prefix(MARK)?;
    line.strip_prefix('\t')?.split('\t').map(unescape).collect()
}

fn unescape(escaped: &str) -> Option<String> {
    let mut field = String::with_capacity(escaped.len());
    let mut rest = escaped.chars();
    while let Some(next) = rest.next() {
        field.push(match next {
            '\\' => match rest.next()? {
                't' => '\t',
                'n' => '\n',
                'r' => '\r',
                other => other,
            },
            other => other,
        });
    }
    Some(field)
}

/// Reads a field of `number:count` pairs, in which a number may come more than once.
pub fn hits(field: &str, numbering: Numbering) -> Hits {
    let read = |pair: &str| {
        let (number, count) = pair.split_once(':')?;
        Some((numbering.counter(number.parse().ok()?)?, count.parse().ok()?))
    };
    let mut hits = Hits::new();
    for (counter, count) in field.split(' ').filter_map(read) {
        let total = hits.entry(counter).or_default();
        *total = total.saturating_add(count);
    }
    hits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_stays_one_field() {
        let fields = ["a\tb", "line\r\nbreak", "\\n", "", "naïve \\"];
        let line = encode(fields);
        assert_eq!(line.lines().count(), 1);
        assert_eq!(decode(&line).unwrap(), fields);
    }

    #[test]
    fn other_output_is_no_record() {
        for line in ["", "done\t3", "hazmut: trap", "hazmut:\tcut off\\"] {
            assert_eq!(decode(line), None, "{line:?}");
        }
    }
}
