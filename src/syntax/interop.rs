//! The names under which Java and Kotlin see each other's declarations.

use super::{Code, Kind, NodeId};

/// The property that Kotlin makes of a Java getter: `getURLPath` is `urlPath`, and `isOn` is `isOn`.
pub fn property_name(getter: &str) -> Option<String> {
    let starts_word = |rest: &&str| rest.starts_with(|first: char| !first.is_lowercase());
    if getter.strip_prefix("is").filter(starts_word).is_some() {
        return Some(getter.to_owned());
    }
    let rest = getter.strip_prefix("get").filter(starts_word)?;
    let capitals = rest.find(|letter: char| !letter.is_ascii_uppercase()).unwrap_or(rest.len());
    let lowered = if capitals > 1 && capitals < rest.len() { capitals - 1 } else { capitals };
    Some(rest[..lowered].to_ascii_lowercase() + &rest[lowered..])
}

/// `getName` from `get` and `name`.
pub fn accessor_name(prefix: &str, property: &str) -> String {
    let mut letters = property.chars();
    prefix
        .chars()
        .chain(letters.next().into_iter().flat_map(char::to_uppercase))
        .chain(letters)
        .collect()
}

/// The Kotlin properties that a Java method may be an accessor of: `name` and `isName` for `setName`.
pub fn properties_of(method: &str) -> Vec<String> {
    let stem = ["get", "set", "is"].iter().find_map(|prefix| method.strip_prefix(prefix));
    match stem.filter(|stem| stem.starts_with(|first: char| first.is_ascii_uppercase())) {
        Some(stem) => {
            property_name(&format!("get{stem}")).into_iter().chain([format!("is{stem}")]).collect()
        }
        None => Vec::new(),
    }
}

/// The getter and setter through which Java reaches a Kotlin property.
pub fn accessors_of(property: &str) -> [String; 2] {
    match property
        .strip_prefix("is")
        .filter(|rest| rest.starts_with(|first: char| !first.is_lowercase()))
    {
        Some(rest) => [property.to_owned(), format!("set{rest}")],
        None => [accessor_name("get", property), accessor_name("set", property)],
    }
}

/// The binary names of a file's outermost classes, and of that for its other members.
pub fn top_holders(code: Code) -> impl Iterator<Item = String> {
    let root = code.tree.root();
    let classes = code
        .members(root)
        .into_iter()
        .filter(move |&member| matches!(code.kind(member), Kind::Class(_)));
    classes.chain([root]).filter_map(move |holder| holder_name(code, holder))
}

/// The binary name of the class that has the members of a class or file. A local class has none.
pub fn holder_name(code: Code, holder: NodeId) -> Option<String> {
    match code.kind(holder) {
        Kind::File if code.tree.package.is_empty() => Some(facade_name(code)),
        Kind::File => Some(format!("{}.{}", code.tree.package, facade_name(code))),
        _ => code.binary_name(holder),
    }
}

/// The class that holds a Kotlin file's top-level functions and properties: `Radio_toolsKt` for
/// radio-tools.kt, unless `@file:JvmName` names another.
pub fn facade_name(code: Code) -> String {
    for annotation in code.tree.annotations.iter().filter(|annotation| annotation.name == "JvmName")
    {
        let text = code.source.text(annotation.span);
        if let Some(name) = text.split('"').nth(1).filter(|_| text.starts_with("@file")) {
            return name.to_owned();
        }
    }
    let stem = code.source.path.name().trim_end_matches(".kt");
    accessor_name("", &stem.replace(|letter: char| !letter.is_alphanumeric(), "_")) + "Kt"
}

/// The simple names of the top-level classes that compiling a file makes.
pub fn class_names(code: Code) -> Vec<String> {
    let name = |member| match code.kind(member) {
        Kind::Class(class) => Some(class.name.to_string()),
        Kind::Function(_) | Kind::Declaration { .. } => Some(facade_name(code)),
        _ => None,
    };
    code.tree.children(code.tree.root()).into_iter().filter_map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Language, RelativePath, SourceFile};

    #[test]
    fn a_kotlin_file_is_known_by_the_classes_that_it_makes() {
        for (text, expected) in [
            ("class Scan\nobject Radio", &["Scan", "Radio"][..]),
            ("fun scan() {}", &["Radio_toolsKt"]),
            ("@file:JvmName(\"Tools\")\nval range = 1", &["Tools"]),
            ("@JvmName(\"other\") fun scan() {}", &["Radio_toolsKt"]),
            ("typealias Range = Int", &[]),
        ] {
            let source = &SourceFile::new(
                RelativePath::new("radio-tools.kt"),
                Language::Kotlin,
                text.into(),
            );
            assert_eq!(class_names(Code { source, tree: &crate::syntax::parse(source) }), expected);
        }
    }

    #[test]
    fn getters_become_the_properties_that_kotlin_makes_of_them() {
        let names =
            ["getName", "getSSID", "getURLPath", "isEnabled", "getaway", "issue", "hasSpeed"]
                .map(property_name);
        assert_eq!(
            names.each_ref().map(Option::as_deref),
            [Some("name"), Some("ssid"), Some("urlPath"), Some("isEnabled"), None, None, None]
        );
    }

    #[test]
    fn accessors_and_properties_name_each_other() {
        for (property, accessors) in [
            ("urlPath", ["getUrlPath", "setUrlPath"]),
            ("isOn", ["isOn", "setOn"]),
            ("issue", ["getIssue", "setIssue"]),
        ] {
            assert_eq!(accessors_of(property), accessors);
            for accessor in accessors {
                assert!(properties_of(accessor).contains(&property.to_owned()), "{accessor}");
            }
        }
        assert_eq!(properties_of("getURLPath"), ["urlPath", "isURLPath"]);
        assert_eq!(properties_of("settle"), [""; 0]);
    }
}
