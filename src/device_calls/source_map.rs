//! Which line of which source a line number in a class file stands for.
//!
//! Kotlin numbers inlined code past the end of the class's own file, and lists where it came from
//! in a table of the SMAP format.

use std::collections::BTreeMap;
use std::ops::Range;

use smol_str::SmolStr;

/// A source file as a class file knows it, with no folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceName {
    pub package: SmolStr,
    pub file: SmolStr,
}

/// A line of a source file.
#[derive(Debug, PartialEq, Eq)]
pub struct Origin {
    pub source: SourceName,
    pub line: u32,
}

/// The origins of one class's line numbers.
pub struct SourceMap {
    own: SourceName,
    /// Line numbers, each range with the origin of its first.
    ranges: Vec<(Range<u32>, Origin)>,
}

impl SourceName {
    /// `class` is the binary name of a class that the file declares.
    fn new(class: &str, file: &str) -> Self {
        let (folder, _) = class.rsplit_once('/').unwrap_or_default();
        Self { package: folder.replace('/', ".").into(), file: file.into() }
    }
}

impl SourceMap {
    /// `table` is empty for a class with no inlined code.
    pub fn new(class: &str, file: &str, table: &str) -> Self {
        let (mut sources, mut ranges) = (BTreeMap::new(), Vec::new());
        let mut rows = table.lines().skip_while(|row| *row != "*F").skip(1);
        while let Some((id, name)) =
            rows.next().and_then(|row| row.strip_prefix("+ ")?.split_once(' '))
        {
            sources.insert(id, SourceName::new(rows.next().unwrap_or_default(), name));
        }
        // The next section gives the places of the inline calls, and not of the code.
        for row in rows.take_while(|row| !row.starts_with('*')) {
            ranges.extend(range(row, &sources));
        }
        Self { own: SourceName::new(class, file), ranges }
    }

    pub fn origin(&self, number: u32) -> Option<Origin> {
        if self.ranges.is_empty() {
            return Some(Origin { source: self.own.clone(), line: number });
        }
        let (range, first) = self.ranges.iter().find(|(range, _)| range.contains(&number))?;
        let line = first.line.checked_add(number - range.start)?;
        Some(Origin { source: first.source.clone(), line })
    }
}

/// A row is `LINE#FILE,COUNT:NUMBER`, where a count of 1 is left out.
fn range(row: &str, sources: &BTreeMap<&str, SourceName>) -> Option<(Range<u32>, Origin)> {
    let (input, number) = row.split_once(':')?;
    let (input, count) = input.split_once(',').unwrap_or((input, "1"));
    let (line, id) = input.split_once('#')?;
    let start: u32 = number.parse().ok()?;
    let first = Origin { source: sources.get(id)?.clone(), line: line.parse().ok()? };
    Some((start..start.checked_add(count.parse().ok()?)?, first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inlined_line_leads_to_the_file_that_it_was_written_in() {
        let table = "SMAP\nFlows.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Flows.kt\nlib/FlowsKt\n\
            + 2 My radio.kt\napp/scan/Radio\n*L\n1#1,20:1\n7#2,2:21\n30#2:23\n\
            *S KotlinDebug\n*F\n+ 1 Flows.kt\nlib/FlowsKt\n*L\n5#1:24\n*E\n";
        let map = SourceMap::new("app/scan/Radio$$inlined$map$1", "Flows.kt", table);
        let origin = |number| {
            let Origin { source, line } = map.origin(number)?;
            Some(format!("{} {}:{line}", source.package, source.file))
        };
        assert_eq!(origin(20).unwrap(), "lib Flows.kt:20");
        assert_eq!(origin(22).unwrap(), "app.scan My radio.kt:8");
        assert_eq!(origin(23).unwrap(), "app.scan My radio.kt:30");
        assert_eq!(origin(24), None);
    }
}
