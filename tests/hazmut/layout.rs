//! The imports among hazmut's own files form no circle, and follow the architecture page.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex::Regex;
use walkdir::WalkDir;

use crate::support::mutants::in_repository;

/// A module's path within the crate, such as `["run", "judge"]`.
type Module = Vec<String>;

/// The modules that each file names in a path, outside its tests.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let (root, mut texts) = (in_repository("src"), BTreeMap::<Module, String>::new());
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
        if let Some(name) = name.strip_suffix(".rs").filter(|name| !name.ends_with("/tests")) {
            let module = name.split('/').filter(|&part| part != "mod").map(String::from);
            texts.insert(module.collect(), fs::read_to_string(&path).unwrap());
        }
    }
    let not_code = Regex::new(r"//.*|#\[cfg\(test\)\]\nmod tests \{(?s:.*)").unwrap();
    let path = Regex::new(r"\b((?:crate|self|super)(?:::\w+)*)::(\w+|\{[^;]*\};)").unwrap();
    let imports_of = |module: &Module, text: &str| {
        let mut found = BTreeSet::new();
        for used in path.captures_iter(&not_code.replace_all(text, "")) {
            for item in used[2].trim_matches(['{', '}', ';']).split(',') {
                let mut target = module.clone();
                for part in used[1].split("::").chain(item.trim().split("::")) {
                    match part {
                        "crate" => target.clear(),
                        "super" => drop(target.pop()),
                        "self" | "" => {}
                        name => target.push(name.to_owned()),
                    }
                }
                while !texts.contains_key(&target) && target.pop().is_some() {}
                found.insert(target);
            }
        }
        found.retain(|target| target != module && !target.is_empty());
        found
    };
    texts.iter().map(|(module, text)| (module.clone(), imports_of(module, text))).collect()
}

#[test]
fn the_files_of_the_back_half_form_no_circle_of_imports() {
    let stages = ["coverage", "change", "build", "device_calls", "backend", "run", "select"];
    let mut left = imports();
    left.retain(|module, _| stages.contains(&module[0].as_str()));
    assert!(left.len() > 60);
    // What imports nothing that is left, or is imported by nothing, is on no circle.
    while let Some(free) = left.keys().find(|&module| {
        !left[module].iter().any(|used| left.contains_key(used))
            || !left.values().any(|used| used.contains(module))
    }) {
        left.remove(&free.clone());
    }
    assert_eq!(Vec::from_iter(left.keys().map(|module| module.join("::"))), [""; 0]);
}

#[test]
fn a_module_uses_only_those_above_it_in_the_architecture_page() {
    let page = fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| module |"));
    let rows = table.take_while(|line| line.starts_with('|'));
    let order: Vec<_> =
        rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let place = |module: &Module| order.iter().position(|name| *name == module[0]);
    let mut wrong = Vec::new();
    for (module, used) in imports() {
        if ["lib", "main"].contains(&module[0].as_str()) {
            continue;
        }
        assert!(place(&module).is_some(), "the page lacks {}", module[0]);
        let below = used.iter().filter(|used| place(used) > place(&module));
        wrong.extend(below.map(|used| format!("{} uses {}", module.join("::"), used.join("::"))));
    }
    assert_eq!(wrong, [""; 0]);
}
