//! hazmut's speed, beside `rebuild`, PIT, the tests alone and the parser alone. See docs/speed.md.

mod generated;
mod listing;
mod measure;
mod memory;
mod pit;
mod plain;
mod runs;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use self::generated::Shape;
use self::measure::{Bench, row};
use self::plain::PlainBuild;

#[derive(Parser)]
struct Arguments {
    /// A project with a Gradle or Maven build; without one, a project is generated
    project: Option<PathBuf>,

    /// How many device classes the generated project has, each with 16 mutants and 3 tests
    #[arg(long, default_value_t = 30)]
    size: usize,

    /// What to measure [default: everything]
    #[arg(long, value_enum, value_delimiter = ',')]
    rows: Vec<Row>,

    /// Each figure is the median of this many runs
    #[arg(long, default_value_t = 3)]
    runs: usize,

    /// The threads of hazmut and of PIT
    #[arg(long, default_value_t = 1)]
    jobs: usize,

    /// About how many mutants are rebuilt, to stand for all
    #[arg(long, default_value_t = 8)]
    sample: usize,

    /// `list` reads copies of the project's sources, until they make this many lines
    #[arg(long, default_value_t = 1_000_000)]
    lines: usize,

    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Row {
    /// The mutant phase against its tests, and a second run against the first
    Run,
    Rebuild,
    Pit,
    /// The suite with switches and probes against the plain one, and a new JVM for each mutant
    Suite,
    List,
    /// Always on the generated project
    Scale,
    /// The same
    Memory,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let wants = |row| arguments.rows.is_empty() || arguments.rows.contains(&row);
    let bench = Bench::new(arguments.runs, arguments.jobs)?;
    let shape = Shape::of(arguments.size);
    let project = match &arguments.project {
        Some(project) => dunce::canonicalize(project)?,
        None => {
            shape.write(&bench.folder("generated"))?;
            bench.folder("generated")
        }
    };

    println!("| measure | hazmut | against | ratio | target |\n|---|---|---|---|---|");
    if [Row::Run, Row::Rebuild, Row::Pit, Row::Suite].into_iter().any(wants) {
        let run = runs::Run::measure(&bench, &project)?;
        run.print();
        if wants(Row::Rebuild) {
            runs::against_rebuild(&bench, &project, &run, arguments.sample)?;
        }
        if wants(Row::Pit) || wants(Row::Suite) {
            PlainBuild::with(&bench, &project, |plain| {
                if wants(Row::Pit) {
                    pit::against(&bench, plain, &run)?;
                }
                if wants(Row::Suite) {
                    plain.against(&bench, &run)?;
                }
                Ok(())
            })?;
        }
    }
    if wants(Row::List) {
        listing::against_parser(&bench, &project, arguments.lines)?;
    }
    if wants(Row::Scale) {
        scale(&bench, shape)?;
    }
    if wants(Row::Memory) {
        memory::of_worker(&bench, shape)?;
    }
    Ok(())
}

fn scale(bench: &Bench, shape: Shape) -> Result<()> {
    let cost = |name: &str, shape: Shape| {
        shape.write(&bench.folder(name))?;
        bench.median(|| runs::first(bench, &bench.folder(name), &bench.folder("scale-out")))
    };
    let base = cost("base", shape)?;
    for (what, shape) in shape.tenfold() {
        let large = cost(what, shape)?;
        let measure = format!("ten times the {what}");
        row(&measure, "s", large.seconds, base.seconds, "12 or less");
        row(&measure, "MB", large.megabytes, base.megabytes, "12 or less");
    }
    Ok(())
}
