//! The built-in signatures fit together, and loading some of them is as good as loading all.

use std::sync::LazyLock;

use regex::Regex;

use super::*;
use crate::api::Constant;
use crate::api::signatures::Packages;
use crate::source::RelativePath;
use crate::types::Type;

static WHOLE: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(&[]).unwrap());

fn loaded_for(language: Language, text: &str) -> Catalog {
    let mut catalog = Catalog::load_core(&[]).unwrap();
    catalog.load_for([&SourceFile::new(RelativePath::new("A"), language, text.into())]);
    catalog
}

fn dormant_files() -> Vec<SignatureFile> {
    Catalog::load_core(&[]).unwrap().dormant.take_all()
}

/// A class with all that packs say of it. Families are numbered in the order of loading.
fn described(catalog: &Catalog, class: &Class) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"FamilyId\((\d+)\)").unwrap());
    let family = |found: &regex::Captures| {
        let family = &catalog.families[found[1].parse::<usize>().unwrap()];
        format!("{family:?}")
    };
    NUMBER.replace_all(&format!("{class:?}"), family).into_owned()
}

#[test]
fn every_supertype_of_a_built_in_class_is_known() {
    let supertypes = WHOLE.classes.values().flat_map(|class| &class.supertypes);
    let names = supertypes.filter_map(Type::class_name);
    let unknown: Vec<_> = names.filter(|name| !WHOLE.classes.contains_key(*name)).collect();
    assert!(unknown.is_empty(), "{unknown:?}");
}

#[test]
fn each_file_lists_the_packages_that_it_has_and_uses() {
    for file in dormant_files() {
        let classes = signatures::parse(&file.name, file.text).unwrap();
        assert_eq!(Packages::listed_in(file.text), Packages::of(&classes), "in {}", file.name);
    }
}

#[test]
fn a_class_is_the_same_whatever_else_is_loaded() {
    for file in dormant_files() {
        let packages = Packages::listed_in(file.text);
        let package = packages.declared.iter().chain(&packages.extended).next().unwrap();
        let catalog = loaded_for(Language::Kotlin, &format!("import {package}.*"));
        for class in signatures::parse(&file.name, file.text).unwrap() {
            assert_eq!(
                described(&catalog, &catalog.classes[&class.name]),
                described(&WHOLE, &WHOLE.classes[&class.name]),
            );
        }
    }
}

#[test]
fn the_core_names_no_class_that_it_lacks() {
    let core = Catalog::load_core(&[]).unwrap();
    let classes = Vec::from_iter(core.classes.into_values());
    let text = signatures::print("", &classes);
    let is_named = |name: &&TypeName| {
        text.contains(&format!("{name} ")) && classes.iter().all(|class| class.name != **name)
    };
    let lacking = Vec::from_iter(WHOLE.classes.keys().filter(is_named));
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn a_constant_that_is_spelt_out_loads_its_family() {
    let core = Catalog::load_core(&[]).unwrap();
    let mut missed = Vec::new();
    for member in WHOLE.families.iter().flat_map(|family| &family.members) {
        if let Constant::Text(text) = &member.value
            && text.contains('.')
            && !core.classes.contains_key(&member.class)
        {
            let mentions = core.dormant.mentions(text.as_bytes(), Language::Java);
            let is_own =
                |(package, _): &Mention| member.class.as_str().as_bytes().starts_with(package);
            missed.extend((!mentions.iter().any(is_own)).then_some(text));
        }
    }
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn only_the_libraries_that_a_source_names_are_parsed() {
    let catalog = loaded_for(Language::Java, "Object tag = android\n    .nfc.Tag.CREATOR;");
    assert!(catalog.classes.contains_key("android.nfc.Tag"));
    assert!(!catalog.classes.contains_key("android.net.wifi.WifiManager"));

    let catalog = loaded_for(Language::Java, "import androidx.lifecycle.LiveData;");
    assert!(catalog.classes.contains_key("androidx.lifecycle.LiveData"));
    assert!(!catalog.classes.contains_key("kotlin.Pair"));
}
